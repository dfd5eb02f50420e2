import {
  allowAll,
  callTool,
  createRuntime,
  memoryStore,
  OncewardError,
  openTrajectory,
  type Tool,
  type ToolContext,
} from "@onceward/core";

/** Gives a function that makes one more attempt of a single call, and resolves with its error if it had one. */
export async function attemptsOf<Args, Result, Input>(
  tool: Tool<Args, Result, Input>,
  input: Input,
): Promise<() => Promise<Error | undefined>> {
  const { args, context } = await rehearse(tool, input);
  let fence = 0;

  return async () => {
    const timeout = new AbortController();
    const tooLate = new Promise((resolve) => timeout.signal.addEventListener("abort", resolve));
    const timer = setTimeout(() => timeout.abort(), tool.timeoutMs);
    try {
      await Promise.race([
        tool.execute(structuredClone(args), { ...context, fence: ++fence, signal: timeout.signal }),
        tooLate,
      ]);
    } catch (thrown) {
      if (!timeout.signal.aborted) return thrown instanceof Error ? thrown : new Error(String(thrown));
    } finally {
      clearTimeout(timer);
    }
    if (!timeout.signal.aborted) return undefined;
    // Its effect may still land, so no count could be trusted.
    throw new OncewardError(
      "not-idempotent",
      `The tool ${JSON.stringify(tool.name)} gets no proof: a run outlasted its \`timeoutMs\`. Check the test provider.`,
    );
  };
}

/** Takes the call through core with a stand-in for the tool, to get just what a real attempt would be given. */
async function rehearse<Args, Result, Input>(tool: Tool<Args, Result, Input>, input: Input) {
  let given: { args: Args; context: ToolContext } | undefined;
  const standIn: Tool<Args, void, Input> = {
    ...tool,
    reconcile: undefined,
    execute(args, context) {
      given = { args, context };
    },
  };
  const runtime = createRuntime({ store: memoryStore(), policy: allowAll });
  const outcome = await callTool(openTrajectory(runtime, `proof-${runtime.id}`), standIn, input);
  if (given) return given;
  const why = outcome.status === "failed" ? outcome.error.message : outcome.status;
  throw new OncewardError("invalid-arguments", `proveIdempotent could not call the tool with \`args\`: ${why}`);
}
