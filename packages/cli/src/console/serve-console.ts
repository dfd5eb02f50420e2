import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { type ConsoleOptions, createConsole } from "@onceward/console";
import { OncewardError } from "@onceward/core";
import { Hono } from "hono";
import { reportFailure } from "../exit-code.ts";

/** How people get into the console. */
export interface Access {
  /** These come before the console's own. */
  routes: Hono;
  options: Pick<ConsoleOptions, "identify" | "signInUrl" | "signOutUrl">;
  /** What to open in a browser, given where the server listens. */
  address(origin: string): string;
}

export async function serveConsole(
  options: Pick<ConsoleOptions, "runtime" | "signer">,
  access: Access,
  { host, port }: { host: string; port: number },
): Promise<{ url: string; close(): Promise<void> }> {
  const handler = createConsole({ ...options, ...access.options, onError: reportFailure });
  const app = new Hono().route("/", access.routes).all("*", ({ req }) => handler(req.raw));

  const server = createServer(getRequestListener(app.fetch)).listen(port, host);
  await once(server, "listening").catch((cause) => {
    const advice = cause.code === "EADDRINUSE" || cause.code === "EACCES" ? "Give another --port" : "Check --host";
    throw new OncewardError("invalid-config", `Cannot listen on port ${port} (${cause.code}). ${advice}.`);
  });
  return {
    url: access.address(`http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`),
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
