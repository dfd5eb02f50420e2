import { type Cancellation, cancelCall, OncewardError, type Receipt, type Trajectory } from "@onceward/core";
import { aftermathOf } from "./aftermath.ts";

/** Core leaves a finished call as it is. An operator must not take that for a cancellation, so it is refused here. */
export async function cancel(
  run: Trajectory,
  toolCallId: string,
  cancellation: Cancellation,
): Promise<{ receipt: Receipt; message: string }> {
  const receipt = await cancelCall(run, toolCallId, cancellation);
  if (receipt.status === "cancelled") return { receipt, message: "Cancelled. It had no effect, and will not start." };
  if (receipt.status === "running" || receipt.status === "unknown") {
    return { receipt, message: `Asked to stop, and it will not start again. ${aftermathOf(receipt)}` };
  }
  throw new OncewardError("not-in-doubt", `It is too late to cancel this call. ${aftermathOf(receipt)}`);
}
