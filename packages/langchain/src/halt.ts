import { GraphInterrupt, GraphValueError, interrupt, type LangGraphRunnableConfig, task } from "@langchain/langgraph";
import { OutcomeError } from "@onceward/core";
import { taskOf } from "./invocation.ts";

/** Stops the graph from inside a tool, where a `ToolNode` would turn a throw into a message and go on. */
export async function halt(reason: unknown, config: LangGraphRunnableConfig): Promise<never> {
  if (!taskOf(config) || config.signal?.aborted) throw reason;
  if (reason instanceof OutcomeError) interruptWith(reason);
  // A task's error rejects the invocation whoever catches it, and the interrupt keeps this node from writing a result.
  await Promise.allSettled([task("onceward", () => Promise.reject(reason))()]);
  throw new GraphInterrupt([]);
}

/** An interrupt lets sibling calls finish, and passes through retry middleware, where a throw would do neither. */
function interruptWith({ outcome }: OutcomeError): never {
  try {
    // Each earlier resume makes `interrupt` return once. Only the journal can let the call go on, so all are ignored.
    for (;;) interrupt(outcome);
  } catch (error) {
    const hasNoCheckpointer = error instanceof GraphValueError && error.lc_error_code === "MISSING_CHECKPOINTER";
    throw hasNoCheckpointer ? new GraphInterrupt([{ id: outcome.toolCallId, value: outcome }]) : error;
  }
}
