import { OncewardError } from "../errors/onceward-error.ts";
import type { Command, Quorum } from "../format/node.ts";
import type { ApprovalDecision } from "../ports/approval.ts";
import type { RunRef } from "../ports/outcome.ts";
import {
  type Approval,
  approvalExpiry,
  type Call,
  isEditUnjudged,
  isUnstarted,
  phaseOf,
  type Signature,
} from "../state/call.ts";
import { isLive, type Viewpoint } from "../state/liveness.ts";
import { type ApproverTerms, describeApprovers, isApprover, namesGroup } from "../state/quorum.ts";

const MAX_SIGNATURES = 100;

export const rejected = (call: Call, why: string) =>
  new OncewardError("approval-rejected", `This decision on ${JSON.stringify(call.id)} was not recorded: ${why}.`);

export const isSameData = (first: unknown, second: unknown) => JSON.stringify(first) === JSON.stringify(second);

/** Whether an authenticated decision is news. Throws if it does not answer the call's open request. */
export function admitsSignature(call: Call, given: Command<"APPROVAL" | "SIGNATURE">, now: number): boolean {
  const answer = given as Signature;
  const approval = requestAnswered(call, answer.digest);
  // An authenticator that does not know of budgets still binds the expiry, which each request has for itself.
  if (
    !isSameData(answer.overBudget, call.overBudget?.budgets) ||
    (call.overBudget && answer.expiresAt !== approvalExpiry(call))
  ) {
    throw rejected(call, "the request has changed, over a budget. Fetch it again and sign that");
  }
  if (!isApprover(approval, answer)) throw rejected(call, `ask one of ${describeApprovers(approval)}`);
  if (approval.answer) {
    if (approval.answer.decision === answer.decision) return false;
    throw rejected(call, `${approval.answer.actor} decided to ${approval.answer.decision} it first, and that stands`);
  }
  if (phaseOf(call) !== "awaiting-approval") throw rejected(call, `the call is already ${phaseOf(call)}`);
  if (now >= Math.min(approvalExpiry(call), answer.expiresAt))
    throw rejected(call, "it has expired. Ask under a new call id");
  if (answer.decision === "deny") return true;
  const earlier = approval.signatures.find(({ actor }) => actor === answer.actor);
  if (earlier) return !isSameData(earlier.memberOf, answer.memberOf);
  if (approval.signatures.length < MAX_SIGNATURES) return true;
  throw rejected(call, `it already has ${MAX_SIGNATURES} signatures. Cancel the call, and ask again`);
}

export function requestAnswered(call: Call, digest: string): Approval {
  if (digest !== call.digest) throw rejected(call, "it is for another action. Fetch the request again and sign that");
  if (!call.approval) throw rejected(call, "the call has not asked for approval. Inspect the run again");
  return call.approval;
}

/** Asking again while a request is open changes nothing, unless policy now has other terms. */
export function repeatsRequest(call: Call, decision: Command<"POLICY_DECISION">, quorum: Quorum | undefined): boolean {
  const { approval } = call;
  if (decision.decision !== "require-approval" || !approval || approval.answer || isEditUnjudged(call)) return false;
  return isSameData(
    [decision.approvers, quorum, decision.editable],
    [approval.approvers, approval.quorum, approval.editable],
  );
}

export function hasExpired(call: Call, view: Viewpoint): boolean {
  return view.now >= approvalExpiry(call) && isUnstarted(call) && !isLive(call, view);
}

/** The node for a decision. Release 1 reads an `APPROVAL`, so that is used wherever it says all. */
export function signatureNode(
  call: Call,
  signed: ApprovalDecision,
  memberOf: readonly string[] | undefined,
): Command<"APPROVAL" | "SIGNATURE"> {
  const { actionDigest: digest, decision, actor, expiresAt, proof, issuer, groups, overBudget } = signed;
  const plain = { kind: "APPROVAL", call: call.id, digest, decision, actor, expiresAt, proof } as const;
  if (!(call.approval?.quorum || issuer || groups || signed.edit || overBudget)) return plain;
  return { ...plain, kind: "SIGNATURE", issuer, groups, memberOf, editedFrom: signed.edit?.from, overBudget };
}

/** What an approver must have signed. Built from the run and the call, so that a signature from elsewhere fails. */
export function signedDecision(
  { tenant, runId }: RunRef,
  call: Pick<Call, "id" | "digest">,
  node: Signature,
  overBudget: readonly string[] | undefined,
): ApprovalDecision {
  const { decision, actor, expiresAt, proof, issuer, groups, editedFrom } = node;
  return {
    tenant,
    runId,
    toolCallId: call.id,
    actionDigest: call.digest,
    decision,
    actor,
    expiresAt,
    ...(issuer && { issuer }),
    ...(groups && { groups: [...groups] }),
    ...(editedFrom && { edit: { from: editedFrom } }),
    ...(overBudget && { overBudget: [...overBudget] }),
    proof,
  };
}

/** A group that a signature was counted for, and that the authenticator does not return for it. */
export function lostGroup(
  terms: ApproverTerms,
  { memberOf = [] }: Signature,
  groups: readonly string[] = [],
): string | undefined {
  return memberOf.find((group) => !groups.includes(group) && namesGroup(terms, group));
}
