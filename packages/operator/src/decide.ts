import {
  type ApprovalRequest,
  OncewardError,
  type Receipt,
  type SignApprovalOptions,
  signApproval,
  submitApproval,
  type Trajectory,
} from "@onceward/core";
import type { CallReview } from "./review-call.ts";

/** The request that `actor` may sign. With `digest`, only if it is still the action that they were shown. */
export function requestToSign(review: CallReview, actor: string, digest: string | undefined): ApprovalRequest {
  const refusal = (why: string) => new OncewardError("approval-rejected", `Nothing was signed: ${why}.`);
  const { request, approval, status } = review;
  if (!request) {
    if (approval?.actor) throw refusal(`${approval.actor} has already decided to ${approval.decision} this call`);
    if (approval && approval.expiresAt <= Date.now()) throw refusal("the request has expired. The agent must ask anew");
    throw refusal(`this call is not awaiting approval. Its status is "${status}"`);
  }
  if (digest !== undefined && digest !== request.actionDigest) {
    throw refusal("the call's digest is not the one that you reviewed. Review it again");
  }
  if (request.approvers && !request.approvers.includes(actor)) {
    throw refusal(`you sign as ${actor}, and policy takes a decision only from ${request.approvers.join(", ")}`);
  }
  return request;
}

export function signAndSubmit(
  run: Trajectory,
  request: ApprovalRequest,
  { actor, privateKey }: Pick<SignApprovalOptions, "actor" | "privateKey">,
  answer: { decision: "approve" | "deny"; reason?: string },
): Promise<Receipt> {
  return submitApproval(run, signApproval(request, { ...answer, actor, privateKey }));
}
