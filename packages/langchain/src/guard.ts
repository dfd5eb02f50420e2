import type { ClientTool, ServerTool } from "@langchain/core/tools";
import type { Tool } from "@onceward/core";
import {
  checkOptions,
  coreTools,
  GuardedAgent,
  type GuardOptions,
  type RunChoice,
  type ToolOptions,
} from "@onceward-dev/agent-guard";
import type { CreateAgentParams, StructuredTool } from "langchain";
import { encloseTool, guardTool } from "./guard-tool.ts";
import { type RunChooser, runsOf } from "./invocation.ts";
import { nameOf, nativeTool } from "./native-tool.ts";
import { replayMiddleware } from "./replay-middleware.ts";
import { replayModel } from "./replay-model.ts";
import { replyFormat } from "./reply.ts";
import { commonOptions, interruptsFirst, type ToolSettings } from "./settings.ts";

type AnyTool = ClientTool | ServerTool;

/** The settings of a list of tools, by name, typed by each tool's schema. */
export type Settings<Tools extends readonly AnyTool[]> = {
  [Each in Tools[number] as Each extends { name: infer Name extends string } ? Name : never]?: Each extends {
    func(args: infer Args, ...rest: never[]): unknown;
  }
    ? ToolSettings<Args>
    : ToolSettings;
};

/**
 * Spread it into the options of `createAgent`, with this middleware after any of your own. A graph of your own needs
 * only `model` and `tools`.
 */
export interface Guarded<Model, Tools> {
  model: Model;
  tools: Tools;
  middleware: [ReturnType<typeof replayMiddleware>];
}

/**
 * Binds a model and its tools to one run, or to a function that chooses the run of each invocation. Calls go through the
 * journal, replies are recorded and replayed, and a call that needs approval or has no final outcome interrupts the
 * graph, with core's `Outcome` as the interrupt's value. Does no I/O. Throws `invalid-config` for a mistake in the
 * options, and for a tool that it cannot guard.
 *
 * @example
 * const agent = createAgent(guard((config) => openTrajectory(runtime, config.context.ticket), { model, tools }));
 * await agent.invoke({ messages: "Refund order A1." }, { context: { ticket: "ticket-42" } });
 */
export function guard<Model extends CreateAgentParams["model"], const Tools extends AnyTool[]>(
  run: RunChoice | RunChooser,
  options: GuardOptions<Model, Tools, NoInfer<Settings<Tools>>>,
): Guarded<Model, Tools> {
  checkOptions(options);
  const agent = new GuardedAgent(replyFormat, nativesOf(options), commonOptions(options));
  const runOf = runsOf(agent, run);
  const guarded = new Set<unknown>();
  const tools: AnyTool[] = options.tools.map((native) => {
    const core = agent.tools.get(native.name as string);
    if (!core) return "_call" in native ? encloseTool(runOf, native as StructuredTool) : native;
    const tool = guardTool(runOf, core, native as StructuredTool, interruptsFirst(options, core.name));
    guarded.add(tool);
    return tool;
  });
  return {
    model: replayModel(options.model, runOf, new Set(agent.tools.keys())),
    tools: tools as Tools,
    middleware: [replayMiddleware(runOf, guarded)],
  };
}

/**
 * The same tools as core's `resume` and `recover` take them. A call that those start has no state and no context.
 *
 * @example
 * await resume(trajectory, { tools: recoveryTools({ tools, settings }) });
 */
export function recoveryTools<const Tools extends AnyTool[]>(
  options: ToolOptions<Tools, NoInfer<Settings<Tools>>>,
): Tool[] {
  checkOptions(options);
  return [...coreTools(nativesOf(options), commonOptions(options)).values()];
}

function nativesOf(options: ToolOptions<AnyTool[], unknown>) {
  return options.tools.map((tool) => nativeTool(tool, interruptsFirst(options, nameOf(tool))));
}
