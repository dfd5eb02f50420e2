import type { Tool as CoreTool, Trajectory } from "@onceward/core";
import {
  AgentGuard,
  checkOptions,
  coreTools,
  type GuardOptions,
  type ToolOptions,
  type ToolSettings,
} from "@onceward-dev/agent-guard";
import type { FunctionTool, Model, Tool } from "@openai/agents";
import { guardTool, nativeTool } from "./guard-tool.ts";
import { type Reply, replayModel } from "./replay-model.ts";
import { definitionOf } from "./tool.ts";

// biome-ignore lint/suspicious/noExplicitAny: a tool both takes and passes on its context, so no other type fits all.
type AnyTool = Tool<any>;

/** The settings of a list of tools, by name, typed by each tool's parameters. */
export type Settings<Tools extends AnyTool[]> = {
  [Each in Tools[number] as Each extends { type: "function" } ? Each["name"] : never]?: Each extends {
    needsApproval(context: never, args: infer Args): unknown;
  }
    ? ToolSettings<Args>
    : never;
};

/** Spread it into the options of `new Agent`. */
export interface Guarded<Tools extends AnyTool[]> {
  model: Model;
  tools: Tools;
}

/**
 * Binds a model and its tools to one run. Calls go through the journal, replies are recorded and replayed, a call that
 * needs approval interrupts the run, and one with no final outcome rejects it with a `ToolCallError` whose `error` is an
 * `OutcomeError`. Does no I/O. Throws `invalid-config` for a mistake in the options, and for a tool that it cannot guard.
 */
export function guard<Tools extends AnyTool[]>(
  trajectory: Trajectory,
  options: GuardOptions<Model | string, Tools, NoInfer<Settings<Tools>>>,
): Guarded<Tools> {
  checkOptions(options);
  const agent = new AgentGuard<Reply>(trajectory, "openai-agents/1", options.tools.map(nativeTool), options);
  const tools = options.tools.map((built) => {
    const core = agent.tools.get(built.name);
    const definition = definitionOf(built);
    return core && definition ? guardTool(agent, core, built as FunctionTool, definition) : built;
  });
  return { model: replayModel(agent, options.model, options.scope), tools: tools as Tools };
}

/** The same tools as core's `resume` and `recover` take them. A call that those start has an empty run context. */
export function recoveryTools<Tools extends AnyTool[]>(
  options: ToolOptions<Tools, NoInfer<Settings<Tools>>>,
): CoreTool[] {
  checkOptions(options);
  return [...coreTools(options.tools.map(nativeTool), options).values()];
}
