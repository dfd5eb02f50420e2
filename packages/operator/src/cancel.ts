import { type Cancellation, cancelCall, OncewardError, type Receipt, type Trajectory } from "@onceward/core";
import { aftermathOf } from "./aftermath.ts";
import { reviewCall } from "./review-call.ts";

/** Core leaves a finished call as it is. An operator must not take that for a cancellation, so it is refused here. */
export async function cancel(
  run: Trajectory,
  toolCallId: string,
  cancellation: Cancellation,
): Promise<{ receipt: Receipt; message: string }> {
  const { need, undoCallId } = await reviewCall(run, toolCallId);
  const receipt = await cancelCall(run, toolCallId, cancellation);
  if (need?.kind === "expired")
    return { receipt, message: "Dismissed. Its request had expired, and it had no effect." };
  if (need?.kind === "undo-stopped") return { receipt, message: "Dismissed. The call was not undone." };
  if (need?.kind === "unstarted" && need.undoRequest && receipt.undoCallId === undoCallId) {
    return { receipt, message: "The undo is stopped. This call and those before it still stand." };
  }
  if (receipt.status === "cancelled") return { receipt, message: "Cancelled. It had no effect, and will not start." };
  const aftermath = await aftermathOf(run, receipt);
  if (receipt.status === "running" || receipt.status === "unknown") {
    return { receipt, message: `Asked to stop, and it will not start again. ${aftermath}` };
  }
  throw new OncewardError("not-in-doubt", `It is too late to cancel this call. ${aftermath}`);
}
