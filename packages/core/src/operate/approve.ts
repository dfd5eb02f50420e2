import { objectionTo } from "../call/steps/authorize.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { type ApprovalDecision, isApprovalDecision } from "../ports/approval.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { type Receipt, receiptOf } from "../state/receipt.ts";

/**
 * Verifies an approver's decision and records it. It starts nothing: ask for the call again, or `resume` the run.
 * The first valid decision stands, and submitting it again is harmless. Any other throws `approval-rejected`.
 *
 * @example
 * await submitApproval(run, signApproval(request, { decision: "approve", actor: "lead", privateKey }));
 */
export async function submitApproval(trajectory: Trajectory, decision: ApprovalDecision): Promise<Receipt> {
  const run = runOf(trajectory);
  const rejected = (why: string) => new OncewardError("approval-rejected", `This decision was not recorded: ${why}.`);
  // A copy, so that what is recorded is what was verified.
  const signed = { ...decision };
  if (!isApprovalDecision(signed)) throw rejected("it is malformed. Pass what signApproval returned, whole");
  if (signed.tenant !== run.tenant || signed.runId !== run.runId)
    throw rejected("it is for another run. Submit it to that one");
  const objection = await objectionTo(run.engine, signed);
  if (objection) throw rejected(objection.reason);

  const { toolCallId, actionDigest: digest, actor, expiresAt, proof, reason } = signed;
  const payload = run.note(reason);
  return run.transact((draft) => {
    if (draft.call(toolCallId).id !== toolCallId)
      throw rejected("it names a duplicate. Sign the request as it was given");
    draft.apply({
      kind: "APPROVAL",
      call: toolCallId,
      digest,
      decision: signed.decision,
      actor,
      expiresAt,
      proof,
      payload,
    });
    return receiptOf(draft.call(toolCallId), draft.view);
  });
}
