import type { Json } from "../action/strict-json.ts";
import type { ApprovalRequest } from "../control/approval.ts";
import { approvalRequestOf, inputOf, loadAction } from "../execution/action.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import { checkId } from "../runtime/option-checks.ts";
import type { ToolFailure } from "../trajectory/payload.ts";
import { type Receipt, receiptOf } from "../trajectory/receipt.ts";

/** A call's receipt, with its payloads. */
export interface CallDetails extends Receipt {
  /** What the tool gets, with dates as ISO text. */
  args: Json;
  /** Missing unless the call succeeded and its result was stored. */
  result?: Json;
  /** Why its latest attempt that went wrong did so. */
  error?: ToolFailure;
  /** What to sign, while the call awaits approval. */
  request?: ApprovalRequest;
}

/** Reads one call, by its id or a duplicate's. Writes nothing. Throws `unknown-call` if there is none. */
export async function inspectCall(trajectory: Trajectory, toolCallId: string): Promise<CallDetails> {
  const run = runOf(trajectory);
  checkId("toolCallId", toolCallId, run.engine.limits);
  const { call, receipt } = await run.transact((draft) => {
    const found = draft.call(toolCallId);
    return { call: found, receipt: receiptOf(draft.state, draft.view, found) };
  });
  const action = await loadAction(run, call);
  const details: CallDetails = { ...receipt, args: inputOf(action).args };
  const failure = call.attempts.findLast(({ error }) => error)?.error;
  if (call.result?.payload) details.result = (await run.load(call.result.payload)).result;
  if (failure) details.error = (await run.load(failure)).error;
  if (call.approval && receipt.status === "awaiting-approval") {
    details.request = await approvalRequestOf(run, action, call.approval);
  }
  return details;
}
