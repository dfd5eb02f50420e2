import type { ClientTool, ServerTool } from "@langchain/core/tools";
import type { Tool, Trajectory } from "@onceward/core";
import {
  AgentGuard,
  checkOptions,
  coreTools,
  type GuardOptions,
  type ToolOptions,
  type ToolSettings,
} from "@onceward-dev/agent-guard";
import type { CreateAgentParams, StructuredTool } from "langchain";
import { guardTool, nativeTool } from "./guard-tool.ts";
import { type Reply, replayMiddleware } from "./replay-middleware.ts";

type AnyTool = ClientTool | ServerTool;

/** The settings of a list of tools, by name, typed by each tool's schema. */
export type Settings<Tools extends readonly AnyTool[]> = {
  [Each in Tools[number] as Each extends { name: infer Name extends string } ? Name : never]?: Each extends {
    func(args: infer Args, ...rest: never[]): unknown;
  }
    ? ToolSettings<Args>
    : ToolSettings;
};

/** Spread it into the options of `createAgent`. With middleware of your own, put this one last. */
export interface Guarded<Model, Tools> {
  model: Model;
  tools: Tools;
  middleware: [ReturnType<typeof replayMiddleware>];
}

/**
 * Binds a model and its tools to one run. Calls go through the journal, replies are recorded and replayed, and a call
 * that needs approval or has no final outcome interrupts the graph, with core's `Outcome` as the interrupt's value.
 * Does no I/O. Throws `invalid-config` for a mistake in the options, and for a tool that it cannot guard.
 */
export function guard<Model extends CreateAgentParams["model"], const Tools extends AnyTool[]>(
  trajectory: Trajectory,
  options: GuardOptions<Model, Tools, NoInfer<Settings<Tools>>>,
): Guarded<Model, Tools> {
  checkOptions(options);
  const agent = new AgentGuard<Reply>(trajectory, "langchain/1", options.tools.map(nativeTool), options);
  const guarded = new Set<unknown>();
  const tools: AnyTool[] = options.tools.map((native) => {
    const core = agent.tools.get(native.name as string);
    const tool = core ? guardTool(agent, core, native as StructuredTool) : native;
    if (core) guarded.add(tool);
    return tool;
  });
  return { model: options.model, tools: tools as Tools, middleware: [replayMiddleware(agent, guarded)] };
}

/** The same tools as core's `resume` and `recover` take them. A call that those start has no state and no context. */
export function recoveryTools<const Tools extends AnyTool[]>(
  options: ToolOptions<Tools, NoInfer<Settings<Tools>>>,
): Tool[] {
  checkOptions(options);
  return [...coreTools(options.tools.map(nativeTool), options).values()];
}
