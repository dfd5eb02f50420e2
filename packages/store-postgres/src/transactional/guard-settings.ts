import type { Tool } from "@onceward/core";

/**
 * A transactional tool's settings, its `key` among them, for the `guard` of a framework package. The framework's own
 * tool must then do nothing but call `execute`.
 *
 * @example
 * const tools = { credit: tool({ inputSchema, execute: (args) => credit.execute(args, callContext()) }) };
 * const guarded = guard(run, { model, tools, settings: { credit: guardSettings(credit) } });
 */
export function guardSettings<Args, Result, Input>(
  tool: Tool<Args, Result, Input>,
): Omit<Tool<Args, Result, Input>, "name" | "input" | "execute"> {
  const { name: _name, input: _input, execute: _execute, ...settings } = tool;
  return settings;
}
