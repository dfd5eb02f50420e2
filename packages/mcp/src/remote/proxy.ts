import { isOncewardError } from "@onceward/core";
import { Guard, type McpGuardOptions } from "../guard/guard.ts";
import { deferred } from "../session/deferred.ts";
import { relayHost, send } from "../stdio/relay.ts";
import { awaitWrites, SIGNALS } from "../stdio/signals.ts";
import { fingerprint } from "../wire/exact-json.ts";
import { fieldsOf } from "../wire/message.ts";
import { checkAddress } from "./address.ts";

/** What {@link runMcpRemoteProxy} takes. Without a `name`, one is made from the URL. */
export interface McpRemoteProxyOptions extends McpGuardOptions {
  /** The server's Streamable HTTP endpoint. */
  url: string | URL;
  /** Sent with each request. They are never recorded or printed. */
  headers?: Record<string, string>;
}

/**
 * Stands in for a Streamable HTTP server on this process's standard input and output, which it uses up. Settles once
 * the host has left, or sent SIGINT, SIGTERM or SIGHUP, and its calls are recorded.
 *
 * @example
 * await runMcpRemoteProxy({ name: "shop", store, url: "https://shop.example/mcp", headers: { Authorization: token } });
 */
export async function runMcpRemoteProxy({
  url,
  headers = {},
  ...options
}: McpRemoteProxyOptions): Promise<{ signal: NodeJS.Signals | null }> {
  const address = checkAddress(url, headers);
  const guard = new Guard({ ...options, name: options.name ?? nameOf(address.url) });
  const { stdin, stdout } = process;
  const session = guard.open((message) => send(stdout, message));
  // The SDK's client is loaded only by those who need it.
  const { RemoteServer } = await import("./remote-server.ts");
  const server = new RemoteServer(address.url, address.headers, {
    onMessage: (message) => void session.fromServer({ message, forward: () => send(stdout, message) }).catch(() => {}),
    onFailure: (id, error) => void session.requestFails(id, error).catch(() => {}),
  });
  await server.start();

  const signalled = deferred<NodeJS.Signals>();
  const stop = (signal: NodeJS.Signals) => void awaitWrites(session).then(() => signalled.resolve(signal));
  const toServer = async (message: unknown) => {
    for (const each of [message].flat()) server.send(fieldsOf(each));
  };
  let fault: unknown;
  for (const signal of SIGNALS) process.on(signal, stop);
  // Each write reports its own failure.
  stdout.on("error", () => {});
  try {
    const hostLeft = relayHost(session, stdin, toServer, stdout)
      // An input that breaks has ended, like any other.
      .catch((error) => {
        if (isOncewardError(error)) fault = error;
      })
      .then(() => session.hostLeaves())
      .then(() => server.finish());
    const signal = await Promise.race([signalled.promise, hostLeft.then(() => null)]);
    session.serverEnds("The connection to the server was closed");
    stdin.destroy();
    await Promise.all([server.close(), session.hostLeaves().then(() => guard.drain())]);
    if (fault) throw fault;
    return { signal };
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

/** A path or a query may hold a secret, so only their hash shows. */
function nameOf({ hostname, href }: URL): string {
  const host = hostname.replace(/[^A-Za-z\d.]/g, "").slice(0, 60);
  return `${host}-${fingerprint(href).slice(0, 12)}`;
}
