import { constants } from "node:os";
import { resolve } from "node:path";
import { OncewardError } from "@onceward/core";
import type { Command } from "commander";
import { isSqlitePath, openStore } from "../store/open-store.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";

interface Options extends StoreOptions {
  config?: string;
  name?: string;
  url?: string;
  headerEnv?: string[];
}

/** The server inherits the environment, and has no business with the journal. */
const STORE_VARIABLES = ["ONCEWARD_STORE", "ONCEWARD_ENCRYPTION_KEYS", "ONCEWARD_ENCRYPTION_KEYS_FILE"];

export function mcpCommand(): Command {
  const command = storeCommand("mcp")
    .description("run an MCP server, local or remote, behind a guard, so that its tools never run twice by accident")
    .usage("--store <address> [options] (-- <server command...> | --url <url>)")
    .argument("[server command...]", "the server's program and its arguments")
    .option("--url <url>", "a Streamable HTTP server, in place of a command")
    .option(
      "--header-env <header=VARIABLE>",
      "send that server a header, with the value of an environment variable (repeatable)",
      (pair: string, pairs: string[] = []) => [...pairs, pair],
    )
    .option("--config <file>", "settings for its tools, approvers and log, in JSON")
    .option("--name <name>", "its history is kept under the tenant mcp:<name> (default: from the command or URL)")
    .passThroughOptions()
    .action(proxy);
  command.options.find((option) => option.name() === "tenant")?.hideHelp();
  return command;
}

async function proxy([program, ...args]: string[], options: Options, command: Command): Promise<void> {
  if (command.getOptionValueSource("tenant") === "cli") {
    throw new OncewardError("invalid-request", "Each server has a tenant of its own, mcp:<name>. Give --name instead.");
  }
  const server = serverOf(program, args, options);
  const { readMcpConfig, runMcpProxy, runMcpRemoteProxy } = await import("@onceward/mcp");
  const config = options.config === undefined ? {} : await readMcpConfig(options.config);
  const name = options.name ?? config.name;
  if (name === undefined && Object.values(config.tools ?? {}).some(({ once, key }) => once || key)) {
    console.error('onceward: "once" and "key" will start afresh if the server\'s command or URL changes. Give --name.');
  }

  const store = await openStore(options, { create: true });
  for (const variable of STORE_VARIABLES) delete process.env[variable];
  // Other commands exit when their reader has gone. This one has running writes to record first.
  process.stdout.removeAllListeners("error");
  const settings = { ...config, name, store, storeFlags: storeFlagsOf(options) };
  const running: Promise<{ code?: number | null; signal: NodeJS.Signals | null }> =
    "url" in server ? runMcpRemoteProxy({ ...settings, ...server }) : runMcpProxy({ ...settings, ...server });
  const { code, signal } = await running.finally(() => store.close());

  process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 0);
  // To Node, SIGUSR1 means "open the debugger".
  if (signal && signal !== "SIGUSR1") process.kill(process.pid, signal);
}

type Server = { command: string; args: string[] } | { url: string; headers: Record<string, string> };

function serverOf(command: string | undefined, args: string[], { url, headerEnv }: Options): Server {
  const misuse = (message: string) => new OncewardError("invalid-request", message);
  if (url !== undefined) {
    if (command !== undefined) throw misuse("Give either --url or a server's command, and not both.");
    return { url, headers: Object.fromEntries((headerEnv ?? []).map(headerOf)) };
  }
  if (command === undefined)
    throw misuse("There is a missing required argument: the server's command after --, or --url.");
  if (headerEnv) throw misuse("--header-env is for a remote server. Give --url.");
  return { command, args };
}

/** What follows the `=` is never repeated, as someone may have put the secret itself there. */
function headerOf(pair: string): [string, string] {
  const [, header, variable] = /^([\w-]+)=(\w+)$/.exec(pair) ?? [];
  if (!header || !variable) {
    throw new OncewardError(
      "invalid-request",
      "--header-env takes the names of a header and of a variable, such as Authorization=SHOP_AUTH, and not the value.",
    );
  }
  const value = process.env[variable]?.trim();
  if (value) return [header, value];
  throw new OncewardError(
    "invalid-config",
    `The variable for the header ${header} is not set. Set it in the host's env.`,
  );
}

/** For the commands in replies, which a model reads and a person runs from any folder. A URL may hold a password. */
function storeFlagsOf({ store, encryptionKeys }: Options): string[] {
  return [
    ...(isSqlitePath(store) ? ["--store", resolve(store)] : []),
    ...(encryptionKeys ? ["--encryption-keys", resolve(encryptionKeys)] : []),
  ];
}
