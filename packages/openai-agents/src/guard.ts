import type { Tool as CoreTool } from "@onceward/core";
import {
  type GuardOptions as CommonOptions,
  checkOptions,
  coreTools,
  GuardedAgent,
  misconfigured,
  type RunChoice,
  type ToolOptions,
  type ToolSettings,
} from "@onceward-dev/agent-guard";
import type { FunctionTool, Model, Tool } from "@openai/agents";
import { AgentsSeen } from "./agents-seen.ts";
import { runsOf } from "./current-run.ts";
import { encloseTool } from "./enclosing-tool.ts";
import { type GuardedTool, guardTool } from "./guard-tool.ts";
import { nativeTool } from "./native-tool.ts";
import { replayModel } from "./replay-model.ts";
import { replyFormat } from "./reply.ts";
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

/** The options of `guard`. */
export interface GuardOptions<Model, Tools, Settings> extends CommonOptions<Model, Tools, Settings> {
  /** Records what each tool changes in the run's context, and makes those changes again in a replay. Default true. */
  recordContext?: boolean;
}

const OWN_OPTIONS = ["recordContext"];

/**
 * Binds a model and its tools to one run or, with `currentRun`, to whichever `withRun` chooses. Calls go through the
 * journal, replies are recorded and replayed, a call that needs approval interrupts the run, and one with no final outcome
 * rejects it with a `ToolCallError` whose `error` is an `OutcomeError`. Does no I/O. Throws `invalid-config` for a mistake
 * in the options, and for a tool that it cannot guard.
 *
 * @example
 * const guarded = guard(openTrajectory(runtime, "ticket-42"), { model: "gpt-5", tools: [refund] });
 * await run(new Agent({ name: "Support", ...guarded }), "Refund order A1.");
 */
export function guard<Tools extends AnyTool[]>(
  run: RunChoice | (() => RunChoice),
  options: GuardOptions<Model | string, Tools, NoInfer<Settings<Tools>>>,
): Guarded<Tools> {
  checkOptions(options, OWN_OPTIONS);
  const { recordContext = true } = options;
  if (typeof recordContext !== "boolean") throw misconfigured("Make `recordContext` true or false.");
  const agent = new GuardedAgent(replyFormat, options.tools.map(nativeTool), options);
  const around = { agent, runOf: runsOf(agent, run), seen: new AgentsSeen(), recordContext };
  const guarded = new Map<string, GuardedTool>();
  const tools = options.tools.map((built): AnyTool => {
    const core = agent.tools.get(built.name);
    const definition = definitionOf(built);
    if (!core || !definition) return encloseTool(around.runOf, built);
    const each = guardTool(core, built as FunctionTool, definition, around);
    guarded.set(built.name, each);
    return each.tool;
  });
  if (guarded.size === 0) tools.push(around.seen.watcher());
  return { model: replayModel(options.model, { ...around, tools: guarded }), tools: tools as Tools };
}

/**
 * The same tools as core's `resume` and `recover` take them. A call that those start has an empty run context, and one
 * whose tool has `needsApproval` or an input guardrail is left for its agent to start.
 *
 * @example
 * await resume(trajectory, { tools: recoveryTools({ tools, settings }) });
 */
export function recoveryTools<Tools extends AnyTool[]>(
  options: ToolOptions<Tools, NoInfer<Settings<Tools>>>,
): CoreTool[] {
  checkOptions(options, OWN_OPTIONS);
  return [...coreTools(options.tools.map(nativeTool), options).values()];
}
