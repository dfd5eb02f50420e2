import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

export const CLIENT = { id: "console", secret: "a secret with: odd characters" };

/** A real OpenID provider on loopback. `accounts` has each login's claims, which it gives only from its userinfo route. */
export async function startProvider(accounts, redirectUris) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: redirectUris }],
    claims: { email: ["email", "email_verified"], profile: ["groups", "shops"] },
    cookies: { keys: ["for tests"] },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    // Its own pages load a font from the web.
    features: { devInteractions: { enabled: false } },
    renderError(context, problem) {
      context.body = problem;
    },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  });

  async function logIn(request, response) {
    if (request.method === "GET") {
      response.setHeader("Content-Type", "text/html");
      return response.end('<form method="post"><input name="login" aria-label="Login"><button>Go on</button></form>');
    }
    const accountId = new URLSearchParams(await text(request)).get("login");
    if (!accounts[accountId]) return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope("openid email profile");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }

  const answer = provider.callback();
  server.on("request", (request, response) =>
    (request.url.startsWith("/interaction/") ? logIn : answer)(request, response),
  );
  return { issuer, stop: () => server.close().closeAllConnections() };
}
