import type { Trajectory } from "@onceward/core";
import type { NativeTool } from "./core-tools.ts";
import { GuardedAgent, type GuardedRun } from "./guarded-agent.ts";
import type { GuardOptions } from "./options.ts";

/** An agent that is bound to one run. */
export class AgentGuard<Reply> {
  readonly tools: GuardedAgent<Reply>["tools"];
  readonly mark: GuardedAgent<Reply>["mark"];
  readonly isMarked: GuardedAgent<Reply>["isMarked"];
  readonly calls: GuardedRun<Reply>["calls"];
  readonly steps: GuardedRun<Reply>["steps"];
  readonly #run: GuardedRun<Reply>;

  constructor(run: Trajectory, name: string, natives: NativeTool[], options: GuardOptions<unknown, unknown, unknown>) {
    const agent = new GuardedAgent<Reply>({ name, callsOf: () => [] }, natives, options);
    this.tools = agent.tools;
    this.mark = agent.mark.bind(agent);
    this.isMarked = agent.isMarked.bind(agent);
    this.#run = agent.forRun(run);
    this.calls = this.#run.calls;
    this.steps = this.#run.steps;
  }

  step(...question: Parameters<GuardedRun<Reply>["step"]>) {
    return this.#run.step(...question);
  }
}
