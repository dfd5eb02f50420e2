import { OncewardError } from "../errors/onceward-error.ts";
import type { Command } from "../format/node.ts";
import type { ApprovalDecision } from "../ports/approval.ts";
import type { RunRef } from "../ports/outcome.ts";
import { approvalExpiry, type Call, isUnstarted, phaseOf } from "../state/call.ts";
import { isLive, type Viewpoint } from "../state/liveness.ts";

/** Whether an authenticated decision is news. Throws if it does not answer the call's open request. */
export function admitsApproval(call: Call, answer: Command<"APPROVAL">, now: number): boolean {
  const rejected = (why: string) =>
    new OncewardError("approval-rejected", `This decision on ${JSON.stringify(call.id)} was not recorded: ${why}.`);
  const { approval } = call;

  if (answer.digest !== call.digest) throw rejected("it is for another action. Fetch the request again and sign that");
  if (!approval) throw rejected("the call has not asked for approval. Inspect the run again");
  if (!mayDecide(answer.actor, approval.approvers)) throw rejected(`ask one of ${approval.approvers?.join(", ")}`);
  if (approval.answer) {
    if (approval.answer.decision === answer.decision) return false;
    throw rejected(`${approval.answer.actor} decided to ${approval.answer.decision} it first, and that stands`);
  }
  if (phaseOf(call) !== "awaiting-approval") throw rejected(`the call is already ${phaseOf(call)}`);
  if (now >= Math.min(approval.expiresAt, answer.expiresAt)) throw rejected("it has expired. Ask under a new call id");
  return true;
}

/** Asking again while a request is open changes nothing, unless policy now names other approvers. */
export function repeatsRequest(call: Call, decision: Command<"POLICY_DECISION">): boolean {
  if (decision.decision !== "require-approval" || !call.approval || call.approval.answer) return false;
  return JSON.stringify(decision.approvers) === JSON.stringify(call.approval.approvers);
}

export function mayDecide(actor: string, approvers: readonly string[] | undefined): boolean {
  return approvers === undefined || approvers.includes(actor);
}

export function hasExpired(call: Call, view: Viewpoint): boolean {
  return view.now >= approvalExpiry(call) && isUnstarted(call) && !isLive(call, view);
}

/** What an approver must have signed. Built from the run and the call, so that a signature from elsewhere fails. */
export function signedDecision({ tenant, runId }: RunRef, call: Call, node: Command<"APPROVAL">): ApprovalDecision {
  const { decision, actor, expiresAt, proof } = node;
  return { tenant, runId, toolCallId: call.id, actionDigest: call.digest, decision, actor, expiresAt, proof };
}
