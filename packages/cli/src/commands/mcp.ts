import { constants } from "node:os";
import { resolve } from "node:path";
import { OncewardError } from "@onceward/core";
import type { Command } from "commander";
import { isSqlitePath, openStore } from "../store/open-store.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";

interface Options extends StoreOptions {
  config?: string;
  name?: string;
}

/** The server inherits the environment, and has no business with the journal. */
const STORE_VARIABLES = ["ONCEWARD_STORE", "ONCEWARD_ENCRYPTION_KEYS", "ONCEWARD_ENCRYPTION_KEYS_FILE"];

export function mcpCommand(): Command {
  const command = storeCommand("mcp")
    .description("run a stdio MCP server behind a guard, so that its tools never run twice by accident")
    .usage("--store <address> [options] -- <server command...>")
    .argument("<server command...>", "the server's program and its arguments")
    .option("--config <file>", "settings for its tools, approvers and log, in JSON")
    .option("--name <name>", "its history is kept under the tenant mcp:<name> (default: from the command)")
    .passThroughOptions()
    .action(proxy);
  command.options.find((option) => option.name() === "tenant")?.hideHelp();
  return command;
}

async function proxy([program, ...args]: [string, ...string[]], options: Options, command: Command): Promise<void> {
  if (command.getOptionValueSource("tenant") === "cli") {
    throw new OncewardError("invalid-request", "Each server has a tenant of its own, mcp:<name>. Give --name instead.");
  }
  const { readMcpConfig, runMcpProxy } = await import("@onceward/mcp");
  const config = options.config === undefined ? {} : await readMcpConfig(options.config);
  const name = options.name ?? config.name;
  if (name === undefined && Object.values(config.tools ?? {}).some(({ once, key }) => once || key)) {
    console.error('onceward: "once" and "key" will start afresh if the server\'s command changes. Give --name.');
  }

  const store = await openStore(options, { create: true });
  for (const variable of STORE_VARIABLES) delete process.env[variable];
  // Other commands exit when their reader has gone. This one has running writes to record first.
  process.stdout.removeAllListeners("error");
  const settings = { ...config, name, store, storeFlags: storeFlagsOf(options), command: program, args };
  const { code, signal } = await runMcpProxy(settings).finally(() => store.close());

  process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 0);
  // To Node, SIGUSR1 means "open the debugger".
  if (signal && signal !== "SIGUSR1") process.kill(process.pid, signal);
}

/** For the commands in replies, which a model reads and a person runs from any folder. A URL may hold a password. */
function storeFlagsOf({ store, encryptionKeys }: Options): string[] {
  return [
    ...(isSqlitePath(store) ? ["--store", resolve(store)] : []),
    ...(encryptionKeys ? ["--encryption-keys", resolve(encryptionKeys)] : []),
  ];
}
