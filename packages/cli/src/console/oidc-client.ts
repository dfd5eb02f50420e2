import { OncewardError } from "@onceward/core";
import * as openid from "openid-client";
import type { Claims } from "./claims.ts";
import type { SignIn } from "./sign-in-options.ts";

const TIMEOUT_SECONDS = 15;

/** What ties the provider's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface OidcClient {
  /** Where to send a browser, and what to expect of it when it comes back. */
  begin(): Promise<{ url: string; challenge: Challenge }>;
  /** The person's claims, given the query that the browser came back with. */
  finish(search: string, challenge: Challenge): Promise<Claims>;
}

/** The authorization code flow, with PKCE. */
export async function connectToProvider(signIn: SignIn): Promise<OidcClient> {
  const config = await discover(signIn);
  const { redirectUri } = signIn;
  return {
    async begin() {
      const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()];
      const url = openid.buildAuthorizationUrl(config, {
        redirect_uri: redirectUri,
        scope: signIn.scope,
        state,
        nonce,
        code_challenge: await openid.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
      });
      return { url: url.href, challenge: { state, nonce, verifier } };
    },

    async finish(search, { state, nonce, verifier }) {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await openid.authorizationCodeGrant(config, new URL(redirectUri + search), checks);
      const claims = tokens.claims() as openid.IDToken;
      // Many providers keep the ID token small, and give the rest only when asked.
      const wanted = [...Object.values(signIn.claims), signIn.claims.actor === "email" && "email_verified"];
      const isWhole = wanted.every((name) => !name || name in claims);
      if (isWhole || !config.serverMetadata().userinfo_endpoint) return claims;
      return { ...claims, ...(await openid.fetchUserInfo(config, tokens.access_token, claims.sub)) };
    },
  };
}

async function discover({ issuer, clientId, clientSecret }: SignIn): Promise<openid.Configuration> {
  const authenticate: openid.ClientAuth = (server, ...rest) => {
    if (clientSecret === undefined) return openid.None()(server, ...rest);
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    return (takesBasic ? openid.ClientSecretBasic : openid.ClientSecretPost)(clientSecret)(server, ...rest);
  };
  const execute = issuer.protocol === "http:" ? [openid.allowInsecureRequests] : [];
  try {
    return await openid.discovery(issuer, clientId, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS });
  } catch (cause) {
    const problem = `Cannot read the OpenID configuration of ${issuer.href} (${(cause as Error).message})`;
    throw new OncewardError("invalid-config", `${problem}. Check --oidc-issuer.`, { cause });
  }
}
