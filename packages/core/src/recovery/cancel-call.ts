import type { Cancellation } from "../control/cancellation.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import { type Checks, checkId, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import { noteJson } from "../trajectory/payload.ts";
import { type Receipt, receiptOf } from "../trajectory/receipt.ts";

const CHECKS: Checks<Cancellation> = { actor: required(TEXT), reason: TEXT };

/**
 * Cancels a call. Before its start that is final, and the receipt says `cancelled`. After it, the tool's signal aborts
 * in whichever process runs it, within a third of a lease, and the outcome stays open. A finished call is left as it is.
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
  const payload = reason === undefined ? undefined : run.payload({ reason: noteJson(reason) });
  return run.transact((draft) => {
    draft.apply({ kind: "CANCELLATION", call: draft.call(toolCallId).id, actor, payload });
    return receiptOf(draft.state, draft.view, draft.call(toolCallId));
  });
}
