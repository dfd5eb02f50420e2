import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { GuardedAgent, GuardedRun, RunChoice } from "@onceward-dev/agent-guard";
import type { Reply } from "./reply.ts";

/** Chooses an invocation's run from its config. It is called for each step and each call, and must answer the same. */
// biome-ignore lint/suspicious/noExplicitAny: the context's type is the graph's, which the guard never sees.
export type RunChooser = (config: LangGraphRunnableConfig<any>) => RunChoice;

export type Run = GuardedRun<Reply>;
export type RunOf = (config: LangGraphRunnableConfig) => Run;

export function runsOf(agent: GuardedAgent<Reply>, source: RunChoice | RunChooser): RunOf {
  if (typeof source !== "function") {
    const run = agent.forRun(source);
    return () => run;
  }
  // LangGraph makes one `writer` for each invocation. A host may pass its own to many, so the choice is compared too.
  const latest = new WeakMap<object, { choice: string; run: Run }>();
  return (config) => {
    const chosen = source(config);
    const run = agent.forRun(chosen);
    if (!config.writer) return run;
    const choice = JSON.stringify(chosen);
    if (latest.get(config.writer)?.choice !== choice) latest.set(config.writer, { choice, run });
    return latest.get(config.writer)?.run ?? run;
  };
}

/** An object that lasts as long as the running node's task. Outside a graph there is none. */
export function taskOf(config: LangGraphRunnableConfig): object | undefined {
  return config.configurable?.__pregel_scratchpad;
}
