import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { isOncewardError, OncewardError } from "@onceward/core";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { getMimeType } from "hono/utils/mime";
import { ExitCode, exitCodeOf, reportFailure } from "../exit-code.ts";
import { actionRoutes } from "./action-routes.ts";
import { browserPolicy, neverCached, sameOriginOnly, tokenOnly } from "./guards.ts";
import type { Seat } from "./seat.ts";
import { viewRoutes } from "./view-routes.ts";

const ASSETS = new URL("./console/", import.meta.url);

/** The token is in the URL's fragment, which a browser sends to nobody. A cookie would go to every port of the host. */
export async function serveConsole(seat: Seat, port: number): Promise<{ url: string; close(): Promise<void> }> {
  const token = randomBytes(32).toString("base64url");
  const app = new Hono()
    .use(browserPolicy, neverCached, sameOriginOnly)
    .use("/api/*", tokenOnly(token))
    .onError(answerFailure);
  app.route("/api", viewRoutes(seat)).route("/api", actionRoutes(seat));
  for (const file of await readdir(ASSETS)) {
    const text = await readFile(new URL(file, ASSETS), "utf8");
    const headers = { "Content-Type": getMimeType(file) ?? "text/plain" };
    app.get(file === "index.html" ? "/" : `/${file}`, (context) => context.body(text, 200, headers));
  }

  const server = createServer(getRequestListener(app.fetch)).listen(port, "127.0.0.1");
  await once(server, "listening").catch((cause) => {
    throw new OncewardError("invalid-config", `Cannot listen on port ${port} (${cause.code}). Give another --port.`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/#token=${token}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function answerFailure(error: Error, context: Context): Response {
  if (error instanceof HTTPException) return context.json({ message: error.message }, error.status);
  if (!isOncewardError(error)) {
    reportFailure(error);
    return context.json({ message: "The console failed unexpectedly. Its terminal has the details." }, 500);
  }
  const exitCode = exitCodeOf(error.code);
  const status = exitCode === ExitCode.unavailable ? 503 : exitCode === ExitCode.usage ? 400 : 409;
  return context.json({ code: error.code, message: error.message }, status);
}
