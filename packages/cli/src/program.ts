import { Command, type OutputConfiguration } from "commander";
import manifest from "../package.json" with { type: "json" };
import { budgetCommand } from "./commands/budget.ts";
import { callsCommand } from "./commands/calls.ts";
import { cancelCommand } from "./commands/cancel.ts";
import { consoleCommand } from "./commands/console.ts";
import { approveCommand, denyCommand } from "./commands/decide.ts";
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { exportCommand } from "./commands/export.ts";
import { keygenCommand } from "./commands/keygen.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { migrateCommand } from "./commands/migrate.ts";
import { pendingCommand } from "./commands/pending.ts";
import { pruneCommand } from "./commands/prune.ts";
import { resolveCommand } from "./commands/resolve.ts";
import { runsCommand } from "./commands/runs.ts";
import { showCommand } from "./commands/show.ts";
import { undoCommand } from "./commands/undo.ts";
import { indexCommand } from "./commands/update-index.ts";
import { verifyCommand } from "./commands/verify.ts";
import { watchCommand } from "./commands/watch.ts";
import { withoutPasswords } from "./text/without-passwords.ts";

/** In the order of the help page. */
const COMMANDS: (() => Command)[] = [
  pendingCommand,
  callsCommand,
  runsCommand,
  showCommand,
  keygenCommand,
  approveCommand,
  denyCommand,
  resolveCommand,
  cancelCommand,
  undoCommand,
  budgetCommand,
  exportCommand,
  verifyCommand,
  pruneCommand,
  indexCommand,
  migrateCommand,
  doctorCommand,
  mcpCommand,
  consoleCommand,
  watchCommand,
  demoCommand,
];

/** Commander quotes what it cannot parse, such as `--stor=redis://:secret@host`. A webhook's whole URL is a secret. */
const OUTPUT: OutputConfiguration = {
  outputError: (text, write) => write(withoutPasswords(text).replace(/(https?:\/\/)[^\s']+/gi, "$1…")),
};

export function program(): Command {
  const root = new Command("onceward")
    .description("See, approve, unblock and audit an agent's tool calls.")
    .version(manifest.version)
    .enablePositionalOptions()
    .configureOutput(OUTPUT)
    .exitOverride();
  for (const make of COMMANDS) {
    const command = make().configureOutput(OUTPUT).exitOverride();
    root.addCommand(command.showHelpAfterError(`Run \`onceward ${command.name()} --help\` for its usage.`));
  }
  return root;
}
