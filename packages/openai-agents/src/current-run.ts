import { AsyncLocalStorage } from "node:async_hooks";
import { type GuardedAgent, type GuardedRun, misconfigured, type RunChoice } from "@onceward-dev/agent-guard";
import { DeferredReplies } from "./deferred-replies.ts";
import type { Reply } from "./reply.ts";

// The SDK shows a model nothing of the run's context, so the choice has to travel beside it.
const chosen = new AsyncLocalStorage<RunChoice>();

/**
 * Chooses the run for the agents that were guarded with `currentRun`, in all that `work` starts.
 *
 * @example
 * const agent = new Agent({ name: "Support", ...guard(currentRun, { model, tools }) });
 * await withRun(openTrajectory(runtime, "ticket-42"), () => run(agent, "Refund order A1."));
 */
export function withRun<Result>(run: RunChoice, work: () => Result): Result {
  return chosen.run(run, work);
}

/** The run that `withRun` chose. Pass this function to `guard` for an agent that serves many runs. */
export function currentRun(): RunChoice {
  const run = chosen.getStore();
  if (run) return run;
  throw misconfigured("No run is chosen. Start the agent inside withRun(trajectory, () => run(agent, input)).");
}

export type Run = GuardedRun<Reply> & { deferred: DeferredReplies };

export function runsOf(agent: GuardedAgent<Reply>, source: RunChoice | (() => RunChoice)): () => Run {
  const open = (choice: RunChoice): Run => ({ ...agent.forRun(choice), deferred: new DeferredReplies() });
  if (typeof source !== "function") {
    const run = open(source);
    return () => run;
  }
  const runs = new WeakMap<RunChoice, Run>();
  return () => {
    const choice = source();
    const run = runs.get(choice) ?? open(choice);
    runs.set(choice, run);
    return run;
  };
}
