import type { ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import { parse } from "node:path";
import type { Readable, Writable } from "node:stream";
import { isOncewardError, OncewardError } from "@onceward/core";
import spawn from "cross-spawn";
import { Guard, type McpGuardOptions } from "../guard/guard.ts";
import { fingerprint } from "../wire/exact-json.ts";
import { write } from "./lines.ts";
import { relayHost, relayServer, send, type ToServer } from "./relay.ts";
import { awaitWrites, SIGNALS } from "./signals.ts";

type Server = ChildProcessByStdio<Writable, Readable, null>;

/** What {@link runMcpProxy} takes. Without a `name`, one is made from the command and its arguments. */
export interface McpProxyOptions extends McpGuardOptions {
  /** The server's program. It gets this process's environment, folder and standard error. */
  command: string;
  args?: readonly string[];
}

/** How the server's process ended: one of the two is null. */
export interface McpServerExit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/**
 * Starts a stdio server and stands in for it on this process's standard input and output, which it uses up. Passes on
 * SIGINT, SIGTERM and SIGHUP. Settles once the server has ended and its calls are recorded.
 *
 * @example
 * const { code } = await runMcpProxy({ name: "files", store, command: "npx", args: ["-y", "some-mcp-server"] });
 */
export async function runMcpProxy({ command, args = [], ...options }: McpProxyOptions): Promise<McpServerExit> {
  const guard = new Guard({ ...options, name: options.name ?? nameOf(command, args) });
  const { stdin, stdout } = process;
  const session = guard.open((message) => send(stdout, message));
  // Unlike Node's own `spawn`, this also starts a `.cmd` file on Windows, such as `npx`.
  const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"], windowsHide: true }) as Server;
  const closed = new Promise<McpServerExit>((resolve) =>
    server.on("close", (code, signal) => resolve({ code, signal })),
  );
  const stop = async (signal: NodeJS.Signals) => {
    await awaitWrites(session);
    // Windows has no SIGHUP to send.
    server.kill(process.platform === "win32" ? "SIGTERM" : signal);
  };
  let fault: unknown;
  const fail = (error: unknown) => {
    fault ??= error;
    return stop("SIGTERM");
  };

  for (const signal of SIGNALS) process.on(signal, stop);
  // Each write reports its own failure.
  for (const stream of [stdout, server.stdin]) stream.on("error", () => {});
  try {
    await once(server, "spawn").catch((cause: Error) => {
      const message = `The server ${JSON.stringify(command)} cannot be started (${cause.message}). Check its path.`;
      throw new OncewardError("invalid-config", message, { cause });
    });
    server.on("error", fail);
    const toServer: ToServer = (message, line) => (line ? write(server.stdin, line) : send(server.stdin, message));
    void relayHost(session, stdin, toServer, stdout)
      // An input that breaks has ended, like any other.
      .catch((error) => (isOncewardError(error) ? fail(error) : undefined))
      .then(() => session.hostLeaves())
      .then(() => server.stdin.end());
    await relayServer(session, server.stdout, stdout).catch(fail);
    const exit = await closed;
    session.serverEnds(`The server ${exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.code}`}`);
    stdin.destroy();
    await session.hostLeaves();
    await guard.drain();
    if (fault) throw fault;
    return exit;
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

/** Arguments may hold secrets, so only their hash shows. */
function nameOf(command: string, args: readonly string[]): string {
  const { name } = parse(command);
  const program = name.replace(/[^A-Za-z\d]/g, "").slice(0, 40);
  return `${program || "server"}-${fingerprint([command, ...args]).slice(0, 12)}`;
}
