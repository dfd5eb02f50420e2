import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";

/** In the order of the help page. */
const COMMANDS: (() => Command)[] = [demoCommand, doctorCommand];

export function program(): Command {
  const root = new Command("onceward")
    .description("See, approve, unblock and audit an agent's tool calls.")
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride();
  for (const make of COMMANDS) {
    const command = make().exitOverride();
    root.addCommand(command.showHelpAfterError(`Run \`onceward ${command.name()} --help\` for its usage.`));
  }
  return root;
}
