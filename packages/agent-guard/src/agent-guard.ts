import { openTrajectory, type Tool, type Trajectory } from "@onceward/core";
import type { Conversation } from "./conversation.ts";
import { coreTools, type NativeTool } from "./core-tools.ts";
import { type GuardOptions, misconfigured } from "./options.ts";
import { type Step, StepLog } from "./step-log.ts";
import { ToolCalls } from "./tool-calls.ts";

/** What one `guard` call sets up, in no framework's terms. */
export class AgentGuard<Reply> {
  readonly tools: ReadonlyMap<string, Tool>;
  readonly calls: ToolCalls;
  readonly steps: StepLog<Reply>;
  readonly #unguarded: readonly string[];
  readonly #mark = Symbol("onceward.guarded");

  constructor(
    trajectory: Trajectory,
    replyFormat: string,
    natives: NativeTool[],
    options: GuardOptions<unknown, unknown, unknown>,
  ) {
    // Refuses what is not a trajectory now, and not at the first step.
    openTrajectory(trajectory?.runtime, trajectory?.runId);
    if (!options.model) throw misconfigured("Pass the agent's `model`.");
    this.tools = coreTools(natives, options);
    this.calls = new ToolCalls(trajectory, options);
    this.steps = new StepLog(
      trajectory,
      replyFormat,
      natives.map(({ name }) => name),
      options.scope,
    );
    this.#unguarded = options.unguarded ?? [];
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

  /** Comes before each question to the model. `strangers` names what it is offered besides the guarded tools. */
  async step(conversation: Conversation, strangers: string[]): Promise<Step<Reply>> {
    const stranger = strangers.find((name) => !this.#unguarded.includes(name));
    if (stranger !== undefined) {
      throw misconfigured(
        `The model is offered "${stranger}", which is not guarded. Use the tools that guard() returns, or name it in \`unguarded\`.`,
      );
    }
    await this.calls.review(conversation.justAnswered);
    return this.steps.open(conversation);
  }
}
