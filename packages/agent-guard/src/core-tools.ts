import { defineTool, type Tool, type ToolContext } from "@onceward/core";
import { runningCall } from "./call-context.ts";
import { misconfigured, type ToolOptions, type ToolSettings } from "./options.ts";

export type Execute = (args: unknown, context: ToolContext) => unknown;

/** A framework's tool: how to run it with no agent around it, or why it cannot be guarded. */
export type NativeTool = { name: string } & ({ execute: Execute; timeoutMs?: number } | { obstacle: string });

export function inContext(execute: Execute): Execute {
  return (args, context) => runningCall.run(context, execute, args, context);
}

/** A core tool for each one that is not named `unguarded`, by name. */
export function coreTools(natives: NativeTool[], options: ToolOptions<unknown, unknown>): Map<string, Tool> {
  const settings = new Map(Object.entries((options.settings ?? {}) as Record<string, ToolSettings>));
  const tools = new Map<string, Tool>();
  for (const native of natives) {
    const { name } = native;
    if (options.unguarded?.includes(name)) continue;
    if ("obstacle" in native) {
      throw misconfigured(
        `The tool "${name}" cannot be guarded: ${native.obstacle}. To run it so, name it in \`unguarded\`.`,
      );
    }
    if (tools.has(name)) throw misconfigured(`Two tools are named "${name}". Rename one.`);
    const own = settings.get(name) ?? {};
    if (typeof own !== "object" || ["name", "input", "execute"].some((field) => field in own)) {
      throw misconfigured(`Make the settings of "${name}" an object with no \`name\`, \`input\` or \`execute\`.`);
    }
    const { effect = "NON_IDEMPOTENT_WRITE", timeoutMs = native.timeoutMs } = own;
    tools.set(name, defineTool({ ...own, name, effect, timeoutMs, execute: inContext(native.execute) }));
  }

  const stray = [...settings.keys()].find((name) => !tools.has(name));
  if (stray !== undefined) {
    throw misconfigured(
      `\`settings\` names "${stray}", which is not a guarded tool. Use one of: ${[...tools.keys()].join(", ")}.`,
    );
  }
  return tools;
}
