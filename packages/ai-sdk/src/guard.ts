import type { Tool, Trajectory } from "@onceward/core";
import {
  AgentGuard,
  checkOptions,
  coreTools,
  type GuardOptions,
  type ToolOptions,
  type ToolSettings,
} from "@onceward-dev/agent-guard";
import {
  gateway,
  type InferToolInput,
  type InferToolOutput,
  type LanguageModel,
  type SingleToolApprovalFunction,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import { guardTool, nativeTools } from "./guard-tool.ts";
import { replayMiddleware } from "./replay-middleware.ts";
import type { Reply } from "./reply.ts";

/** The settings of a tool set, by name, typed by each tool's input and output. */
export type Settings<Tools extends ToolSet> = {
  [Name in keyof Tools]?: ToolSettings<InferToolInput<Tools[Name]>, InferToolOutput<Tools[Name]>>;
};

/** Spread it into the options of `generateText`, `streamText` or `ToolLoopAgent`. */
export interface Guarded<Tools extends ToolSet> {
  model: ReturnType<typeof wrapLanguageModel>;
  tools: Tools;
  toolApproval: { [Name in keyof Tools]?: SingleToolApprovalFunction<unknown, unknown, unknown> };
}

/**
 * Binds a model and its tools to one run. Calls go through the journal, replies are recorded and replayed, a call that
 * needs approval pauses the loop, and one with no final outcome makes the next step throw an `OutcomeError`.
 * Does no I/O. Throws `invalid-config` for a mistake in the options, and for a tool that it cannot guard.
 */
export function guard<Tools extends ToolSet>(
  trajectory: Trajectory,
  options: GuardOptions<LanguageModel, Tools, NoInfer<Settings<Tools>>>,
): Guarded<Tools> {
  checkOptions(options);
  const agent = new AgentGuard<Reply>(trajectory, "ai-sdk/1", nativeTools(options.tools), options);
  const guarded = Object.entries(options.tools).flatMap(([name, native]) => {
    const tool = agent.tools.get(name);
    return tool ? [{ name, ...guardTool(agent, tool, native) }] : [];
  });
  const provider = globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway;
  const model = typeof options.model === "string" ? provider.languageModel(options.model) : options.model;
  return {
    model: wrapLanguageModel({ model, middleware: replayMiddleware(agent, options.scope) }),
    tools: { ...options.tools, ...Object.fromEntries(guarded.map(({ name, tool }) => [name, tool])) },
    toolApproval: Object.fromEntries(
      guarded.map(({ name, approval }) => [name, approval]),
    ) as Guarded<Tools>["toolApproval"],
  };
}

/** The same tools as core's `resume` and `recover` take them. A call that those start has no messages and no context. */
export function recoveryTools<Tools extends ToolSet>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>>): Tool[] {
  checkOptions(options);
  return [...coreTools(nativeTools(options.tools), options).values()];
}
