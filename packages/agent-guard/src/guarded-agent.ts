import { openTrajectory, type Tool, type Trajectory } from "@onceward/core";
import type { Conversation } from "./conversation.ts";
import { guardedTools, type NativeTool } from "./core-tools.ts";
import type { ReplyFormat, StepOptions } from "./find-step.ts";
import { enclosingCallId } from "./nesting.ts";
import { checkRunOptions, type GuardOptions, misconfigured, type RunChoice } from "./options.ts";
import { type Step, StepLog } from "./step-log.ts";
import { ToolCalls } from "./tool-calls.ts";

/** An agent in one run. Keep it for the whole invocation, since it remembers what the next step has to know. */
export interface GuardedRun<Reply> {
  readonly trajectory: Trajectory;
  readonly scope: string | undefined;
  readonly calls: ToolCalls;
  readonly steps: StepLog<Reply>;
  /** Comes before each question to the model. `strangers` names what it is offered besides the guarded tools. */
  step(conversation: Conversation, strangers: string[], options?: StepOptions<Reply>): Promise<Step<Reply>>;
}

/** What one `guard` call sets up, in no framework's terms. It serves any number of runs. */
export class GuardedAgent<Reply> {
  readonly tools: ReadonlyMap<string, Tool>;
  readonly #format: ReplyFormat<Reply>;
  readonly #toolNames: string[];
  readonly #guarded: ReturnType<typeof guardedTools>;
  readonly #options: GuardOptions<unknown, unknown, unknown>;
  readonly #mark = Symbol("onceward.guarded");

  constructor(format: ReplyFormat<Reply>, natives: NativeTool[], options: GuardOptions<unknown, unknown, unknown>) {
    if (!options.model) throw misconfigured("Pass the agent's `model`.");
    this.#guarded = guardedTools(natives, options);
    this.tools = new Map([...this.#guarded].map(([name, { tool }]) => [name, tool]));
    this.#format = format;
    this.#toolNames = natives.map(({ name }) => name).sort();
    this.#options = options;
  }

  /**
   * Copies a part of a tool that the framework hands to the model, so that the guarded tool can be told there from the
   * original of the same name. The mark survives a spread, and stays out of the JSON that a provider is sent.
   */
  mark<Part extends object | undefined>(part: Part): Part {
    return { ...part, [this.#mark]: true };
  }

  isMarked(part: unknown): boolean {
    return this.#mark in Object(part);
  }

  /** Does no I/O. `origin` is plain data that is kept with each new step. */
  forRun(choice: RunChoice, origin?: unknown): GuardedRun<Reply> {
    const chosen = ("trajectory" in Object(choice) ? choice : { trajectory: choice }) as Exclude<RunChoice, Trajectory>;
    checkRunOptions(chosen);
    const { trajectory, agent, unguarded = [], ...options } = { ...this.#options, ...chosen, origin };
    // Refuses what is not a trajectory now, and not at the first step.
    openTrajectory(trajectory?.runtime, trajectory?.runId);

    const traitsOf = (tool: string) => this.#guarded.get(tool)?.traits ?? {};
    const repeatsWhenSeen = (tool: string) => traitsOf(tool).repeatWhenSeen === true;
    const steps = new StepLog(
      trajectory,
      { format: this.#format, toolNames: this.#toolNames, repeatsWhenSeen },
      options,
    );
    const calls = new ToolCalls(trajectory, { ...options, steps, traitsOf });

    const format = this.#format;
    const canUndo = [...this.tools.values()].some(({ undo }) => undo);

    async function step(conversation: Conversation, strangers: string[], stepOptions?: StepOptions<Reply>) {
      const stranger = strangers.find((name) => !unguarded.includes(name));
      if (stranger !== undefined) {
        throw misconfigured(
          `The model is offered "${stranger}", which is not guarded. Use the tools that guard() returns, or name it in \`unguarded\`.`,
        );
      }
      await calls.review(conversation.justAnswered);
      conversation.identify("agent", agent);
      conversation.identify("caller", enclosingCallId() ?? "");
      const opened = await steps.open(conversation, stepOptions);
      if (opened.recorded && canUndo) {
        const planned = format.callsOf(opened.recorded).map(({ id }) => id);
        await calls.refuseUndone([...conversation.justAnswered.filter((id) => !calls.hasAnswered(id)), ...planned]);
      }
      return opened;
    }
    return { trajectory, scope: options.scope, calls, steps, step };
  }
}
