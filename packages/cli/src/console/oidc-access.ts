import { randomBytes } from "node:crypto";
import { type Context, Hono } from "hono";
import { deleteCookie, getSignedCookie, setCookie, setSignedCookie } from "hono/cookie";
import { csrf } from "hono/csrf";
import { html } from "hono/html";
import { secureHeaders } from "hono/secure-headers";
import { parse } from "hono/utils/cookie";
import { remark } from "../terminal/print.ts";
import { identityFrom, SignInRefusal } from "./claims.ts";
import { type Challenge, connectToProvider } from "./oidc-client.ts";
import type { Access } from "./serve-console.ts";
import { SESSION_SECONDS, Sessions } from "./sessions.ts";
import type { SignIn } from "./sign-in-options.ts";

const SIGN_IN_SECONDS = 600;
/** A longer one would not fit its cookie. The page keeps a copy of its own. */
const MAX_RETURN_QUERY = 1_500;

/** Lets in whoever the provider vouches for, with the roles of their groups. */
export async function oidcAccess(signIn: SignIn, tenant: string | undefined): Promise<Access> {
  const provider = await connectToProvider(signIn);
  const sessions = new Sessions();
  const secret = randomBytes(32);
  const { publicUrl } = signIn;
  const secure = publicUrl.protocol === "https:";
  const cookie = { httpOnly: true, secure, sameSite: "Lax", path: "/" } as const;
  // The prefix keeps a sibling domain from planting one.
  const cookieName = (name: string) => `${secure ? "__Host-" : ""}onceward-${name}`;
  const sessionOf = ({ headers }: Request) => parse(headers.get("Cookie") ?? "")[cookieName("session")];
  const signInUrl = `${publicUrl.pathname}auth/sign-in`;

  async function begin(context: Context) {
    const { url, challenge } = await provider.begin();
    // Only the query is kept, so no link can send a person on to another site.
    const search = new URL(context.req.query("returnTo")?.replace(/^[^?]*/, "") ?? "", publicUrl).search;
    const pending = JSON.stringify({ ...challenge, search: search.length > MAX_RETURN_QUERY ? "" : search });
    // One for each attempt, as several tabs may sign in at once.
    await setSignedCookie(context, cookieName(challenge.state), pending, secret, {
      ...cookie,
      maxAge: SIGN_IN_SECONDS,
    });
    return context.redirect(url);
  }

  async function finish(context: Context) {
    const name = cookieName(context.req.query("state") ?? "");
    const pending = await getSignedCookie(context, secret, name);
    if (!pending) throw new SignInRefusal("This sign-in took too long, or began in another browser.");
    deleteCookie(context, name, cookie);
    const { search, ...challenge }: Challenge & { search: string } = JSON.parse(pending);
    const claims = await provider.finish(new URL(context.req.url).search, challenge);
    const id = sessions.open(identityFrom(claims, signIn, tenant));
    setCookie(context, cookieName("session"), id, { ...cookie, maxAge: SESSION_SECONDS });
    return context.redirect(publicUrl.href + search);
  }

  function signOut(context: Context) {
    sessions.close(sessionOf(context.req.raw));
    deleteCookie(context, cookieName("session"), cookie);
    return context.body(null, 204);
  }

  function explain(error: Error & { error?: string }, context: Context) {
    const isRefusal = error instanceof SignInRefusal;
    if (!isRefusal) remark(`A sign-in failed: ${error.message}${error.error ? ` (${error.error})` : ""}`);
    const message = isRefusal ? error.message : "The provider did not confirm who you are. The console's log says why.";
    return context.html(refusalPage(message, publicUrl, signInUrl), 403);
  }

  const auth = new Hono()
    .use(secureHeaders({ strictTransportSecurity: false }), csrf({ origin: publicUrl.origin }))
    .get("/sign-in", begin)
    .get("/callback", finish)
    .post("/sign-out", signOut)
    .onError(explain);
  return {
    // A proxy may take the public path off, or leave it on.
    routes: new Hono().route("/auth", auth).route(`${publicUrl.pathname}auth`, auth),
    options: {
      identify: (request) => sessions.find(sessionOf(request)),
      signInUrl,
      signOutUrl: `${publicUrl.pathname}auth/sign-out`,
    },
    address: () => publicUrl.href,
  };
}

function refusalPage(message: string, publicUrl: URL, signInUrl: string) {
  return html`<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Not signed in · Onceward</title>
  <link rel="stylesheet" href="${publicUrl.pathname}?file=style">
  <main><div class="card empty"><h1>Not signed in</h1><p>${message} <a href="${signInUrl}">Try again</a></p></div></main>
</html>`;
}
