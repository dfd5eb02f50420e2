import { releaseBudgets } from "../call/steps/reserve.ts";
import { type Checks, checkId, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { mustRelease } from "../state/call.ts";
import { type Receipt, receiptOf } from "../state/receipt.ts";

/**
 * Who cancels a call, and why. Before the call's start a cancellation is final. After it, it is only a request: it
 * aborts the tool's signal and forbids further starts, and proves nothing about the effect.
 */
export interface Cancellation {
  actor: string;
  reason?: string;
}

const CHECKS: Checks<Cancellation> = { actor: required(TEXT), reason: TEXT };

/**
 * Cancels a call. Before its start that is final, and the receipt says `cancelled`. After it, the tool's signal aborts
 * in whichever process runs it, within a third of a lease, and the outcome stays open. A finished call is left as it
 * is, except that an expired request or a stopped undo is taken off the pending list, and that an undo request whose
 * next call it is stops there.
 *
 * @example
 * await cancelCall(run, "call_1", { actor: "on-call", reason: "The customer withdrew it." });
 */
export async function cancelCall(
  trajectory: Trajectory,
  toolCallId: string,
  cancellation: Cancellation,
): Promise<Receipt> {
  const run = runOf(trajectory);
  checkOptions("cancelCall", cancellation, CHECKS, "invalid-request");
  const { actor, reason } = cancellation;
  checkId("toolCallId", toolCallId, run.engine.limits);
  checkId("actor", actor, run.engine.limits);
  const payload = run.note(reason);
  const { call, receipt } = await run.transact((draft) => {
    const { undo } = draft.state;
    // An undo request that no worker can carry on would otherwise hold its run for ever.
    if (undo) draft.apply({ kind: "UNDO_STOPPED", call: draft.call(toolCallId).id, request: undo.id, payload });
    draft.apply({ kind: "CANCELLATION", call: draft.call(toolCallId).id, actor, payload });
    return { call: draft.call(toolCallId), receipt: receiptOf(draft.call(toolCallId), draft.view) };
  });
  if (mustRelease(call)) await releaseBudgets(run, call);
  return receipt;
}
