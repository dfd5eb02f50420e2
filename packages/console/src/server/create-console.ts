import files from "virtual:page-files";
import { type ErrorCode, isOncewardError } from "@onceward/core";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { actionRoutes } from "./action-routes.ts";
import type { Fields } from "./fields.ts";
import { browserPolicy, neverCached, ownPageOnly, smallBodyOnly } from "./guards.ts";
import { InboxReader } from "./inbox-reader.ts";
import { type ConsoleOptions, checkOptions } from "./options.ts";
import type { Route } from "./route.ts";
import { ConsoleSession } from "./session.ts";
import { viewRoutes } from "./view-routes.ts";

/** Answers every request under the path where it is mounted. */
export type ConsoleHandler = (request: Request) => Promise<Response>;

const MEDIA_TYPES = { html: "text/html", script: "text/javascript", style: "text/css", icon: "image/svg+xml" };

const HTTP_STATUS: Partial<Record<ErrorCode, 400 | 503>> = {
  "invalid-config": 400,
  "invalid-arguments": 400,
  "invalid-request": 400,
  "limit-exceeded": 400,
  "store-misconfigured": 400,
  "store-unavailable": 503,
  "store-full": 503,
  "gate-busy": 503,
};

/**
 * Makes the console as a Fetch handler. It works under any path, and need not be told which.
 *
 * @example
 * ```ts
 * const handler = createConsole({
 *   runtime,
 *   signer: { issuer: "shop-admin", privateKey },
 *   signInUrl: "/login",
 *   async identify(request) {
 *     const user = await userOf(request);
 *     return user && { actor: user.email, groups: user.groups, tenants: [user.shop], roles: ["approve"] };
 *   },
 * });
 * app.mount("/admin/agents", handler);
 * ```
 */
export function createConsole(options: ConsoleOptions): ConsoleHandler {
  checkOptions(options);
  const { runtime, identify, signInUrl, onError = console.error } = options;
  const inbox = new InboxReader();
  const views = viewRoutes(options, inbox);
  const actions = actionRoutes(options);

  async function answer(context: Context, route: Route): Promise<Response> {
    const { req } = context;
    const identity = await identify(req.raw);
    if (!identity) return context.json({ message: "You are not signed in.", signInUrl }, 401);
    const session = new ConsoleSession(runtime, identity);
    session.require(route.role);
    if (req.method !== "POST") return context.json(await route.handle(session, req.query(), req.raw.signal));

    const fields: Fields = Object(await req.json().catch(() => undefined));
    return context.json(await route.handle(session, fields, req.raw.signal).finally(() => inbox.forget()));
  }

  const app = new Hono({ getPath: (request) => pathWithin(request, { ...views, ...actions }) })
    .use(browserPolicy, neverCached)
    .use("/api/*", ownPageOnly, smallBodyOnly)
    .get("/", servePage)
    .notFound((context) => context.json({ message: "The console has no such route." }, 404))
    .onError((error, context) => {
      if (error instanceof HTTPException) return context.json({ message: error.message }, error.status);
      if (isOncewardError(error)) {
        return context.json({ code: error.code, message: error.message }, HTTP_STATUS[error.code] ?? 409);
      }
      if (!context.req.raw.signal.aborted) onError(error);
      return context.json({ message: "The console failed unexpectedly. Its log has the details." }, 500);
    });
  for (const [name, route] of Object.entries(views)) app.get(`/api/${name}`, (context) => answer(context, route));
  for (const [name, route] of Object.entries(actions)) app.post(`/api/${name}`, (context) => answer(context, route));
  return async (request) => app.fetch(request);
}

/** Some hosts take their prefix off the path and some leave it on, so only its end counts. */
function pathWithin(request: Request, routes: Record<string, Route>): string {
  const { pathname, searchParams } = new URL(request.url);
  const name = /\/api\/([\w-]+)$/.exec(pathname)?.[1];
  if (name === undefined) return "/";
  // The console may itself be mounted at a path such as /api/console.
  const wantsPage = searchParams.has("file") || request.headers.get("Accept")?.includes("text/html");
  return wantsPage && !Object.hasOwn(routes, name) ? "/" : `/api/${name}`;
}

/** The page holds no data, so anyone may load it. Its files are named in the query, which works under any path. */
function servePage(context: Context): Response | Promise<Response> {
  const name = context.req.query("file") ?? "html";
  if (!Object.hasOwn(MEDIA_TYPES, name)) return context.notFound();
  const file = name as keyof typeof MEDIA_TYPES;
  return context.body(files[file], 200, { "Content-Type": `${MEDIA_TYPES[file]}; charset=utf-8` });
}
