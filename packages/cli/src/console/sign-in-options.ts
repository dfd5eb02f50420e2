import type { Role } from "@onceward/console";
import { OncewardError } from "@onceward/core";
import { InvalidArgumentError, Option } from "commander";

/** What {@link signInOptions} adds to the command's options. */
export interface SignInOptions {
  host: string;
  port?: number;
  publicUrl?: URL;
  oidcIssuer?: URL;
  oidcClientId?: string;
  oidcScope: string;
  actorClaim: string;
  groupsClaim: string;
  tenantsClaim?: string;
  viewGroup?: string[];
  approveGroup?: string[];
  resolveGroup?: string[];
}

export interface SignIn {
  issuer: URL;
  clientId: string;
  /** Missing for a public client. */
  clientSecret: string | undefined;
  scope: string;
  /** Its path ends in a slash. */
  publicUrl: URL;
  redirectUri: string;
  claims: { actor: string; groups: string; tenants: string | undefined };
  groups: Record<Role, string[]>;
}

const isLoopback = (host: string) => ["127.0.0.1", "localhost", "::1", "[::1]"].includes(host);
const refusal = (message: string) => new OncewardError("invalid-config", message);

export function signInOptions(): Option[] {
  const group = (role: Role, what: string) =>
    new Option(`--${role}-group <group>`, `a group that may ${what}; repeatable`).argParser(
      (name, earlier: string[] = []) => [...earlier, name],
    );
  return [
    new Option("--oidc-issuer <url>", "your OpenID Connect provider").env("ONCEWARD_OIDC_ISSUER").argParser(secureUrl),
    new Option("--oidc-client-id <id>", "its secret goes in ONCEWARD_OIDC_CLIENT_SECRET").env(
      "ONCEWARD_OIDC_CLIENT_ID",
    ),
    new Option("--oidc-scope <scopes>", "what to ask the provider for").default("openid email profile"),
    new Option("--public-url <url>", "the address that people open").env("ONCEWARD_PUBLIC_URL").argParser(secureUrl),
    new Option("--host <address>", "where to listen; beyond loopback only with sign-in and HTTPS").default("127.0.0.1"),
    group("view", "read"),
    group("approve", "read, approve and deny"),
    group("resolve", "read, resolve and cancel"),
    new Option("--actor-claim <name>", "the claim that names a person").default("email"),
    new Option("--groups-claim <name>", "the claim that lists their groups").default("groups"),
    new Option("--tenants-claim <name>", "a claim that lists their tenants, which narrows --all-tenants"),
  ].map((option) => option.helpGroup("Sign-in:"));
}

/** Nothing, for a console that serves one person. Refuses any set-up that would be open to the network. */
export function signInFrom(options: SignInOptions): SignIn | undefined {
  const { host, port, oidcIssuer: issuer, oidcClientId: clientId, viewGroup, approveGroup, resolveGroup } = options;
  if (!isLoopback(host) && (!issuer || options.publicUrl?.protocol !== "https:")) {
    throw refusal("To listen beyond loopback, give --oidc-issuer, and the console's https address as --public-url.");
  }
  const hasGroups = viewGroup ?? approveGroup ?? resolveGroup;
  if (!issuer) {
    if (!(clientId ?? options.publicUrl ?? options.tenantsClaim ?? hasGroups)) return undefined;
    throw refusal("The options for sign-in need --oidc-issuer.");
  }
  if (!clientId) throw refusal("Sign-in needs --oidc-client-id.");
  if (!port) throw refusal("Sign-in needs a fixed --port, as the provider sends people back to one address.");
  if (!hasGroups) throw refusal("Nobody could get in. Give --view-group, --approve-group or --resolve-group.");

  const publicUrl = new URL(options.publicUrl ?? `http://${host === "::1" ? "[::1]" : host}:${port}`);
  publicUrl.pathname = publicUrl.pathname.replace(/\/?$/, "/");
  return {
    issuer,
    clientId,
    clientSecret: process.env.ONCEWARD_OIDC_CLIENT_SECRET || undefined,
    scope: options.oidcScope,
    publicUrl,
    redirectUri: new URL("auth/callback", publicUrl).href,
    claims: { actor: options.actorClaim, groups: options.groupsClaim, tenants: options.tenantsClaim },
    groups: { view: viewGroup ?? [], approve: approveGroup ?? [], resolve: resolveGroup ?? [] },
  };
}

function secureUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isSecure = url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.hostname));
  if (isSecure && !url.search && !url.hash && !url.username) return url;
  throw new InvalidArgumentError("Give an https:// address with no query. Plain http:// is only for loopback.");
}
