import { inspectCall, isOncewardError, openTrajectory } from "@onceward/core";
import { MINUTE } from "./backoff.ts";
import type { Context } from "./context.ts";
import type { Notice } from "./notice.ts";
import type { Sender } from "./senders/sender.ts";

/** Long enough for a function that wakes an agent and awaits its turn. */
const DEFAULT_TIMEOUT_MS = 5 * MINUTE;

/** One try. It ends at the sender's timeout or the worker's stop, even if the sender ignores its signal. */
export async function sendNotice(context: Context, sender: Sender, notice: Notice): Promise<void> {
  const { environment, stopped } = context;
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = sender;
  const args = sender.includeArgs ? await argsOf(context, notice) : {};
  const controller = new AbortController();
  const { signal } = controller;
  const onStop = () => controller.abort(new Error("the worker stopped"));
  const cancel = environment.setTimer(() => controller.abort(new Error(`it took over ${timeoutMs} ms`)), timeoutMs);
  stopped.addEventListener("abort", onStop);
  try {
    stopped.throwIfAborted();
    await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      Promise.resolve(sender.send({ ...notice, ...args }, { signal })).then(resolve, reject);
    });
  } finally {
    cancel();
    stopped.removeEventListener("abort", onStop);
  }
}

/** Arguments are never stored with a notice, so they go when their run is pruned. */
async function argsOf({ runtime }: Context, { tenant, runId, toolCallId }: Notice): Promise<Pick<Notice, "args">> {
  try {
    const { args } = await inspectCall(openTrajectory(runtime, runId, { tenant }), toolCallId);
    return { args };
  } catch (error) {
    if (isOncewardError(error, "unknown-call") || isOncewardError(error, "run-closed")) return {};
    throw error;
  }
}
