import {
  type ApprovalRequest,
  type DecideApprovalOptions,
  decideApproval,
  mayDecide,
  OncewardError,
  type Receipt,
  type Trajectory,
} from "@onceward/core";
import type { CallReview } from "./review-call.ts";
import { anyOf } from "./text/approvers.ts";
import { kindProblem } from "./text/changes.ts";
import { parseTypedJson } from "./typed-json.ts";

/** Who signs. Groups count only if an issuer vouches for them. */
export type Signatory = Pick<DecideApprovalOptions, "actor" | "issuer" | "groups">;

const refusal = (why: string) => new OncewardError("approval-rejected", `Nothing was signed: ${why}.`);

/** Why policy would not count this person's decision, if so. */
export function objectionTo(request: ApprovalRequest, { actor, issuer, groups }: Signatory): string | undefined {
  if (mayDecide(request, { actor, groups: issuer === undefined ? [] : groups })) return undefined;
  const named = request.quorum ? [...new Set(request.quorum.map(anyOf))].join(" or ") : request.approvers?.join(", ");
  return `you sign as ${actor}, and policy takes a decision only from ${named}`;
}

/** The request that this person may sign. With `digest`, only if it is still the action that they were shown. */
export function requestToSign(review: CallReview, signatory: Signatory, digest: string | undefined): ApprovalRequest {
  const { request, approval, status } = review;
  if (!request) {
    if (approval?.actor) throw refusal(`${approval.actor} has already decided to ${approval.decision} this call`);
    if (approval && approval.expiresAt <= Date.now()) throw refusal("the request has expired. The agent must ask anew");
    throw refusal(`this call is not awaiting approval. Its status is "${status}"`);
  }
  if (digest !== undefined && digest !== request.actionDigest) {
    throw refusal("the call's digest is not the one that you reviewed. Review it again");
  }
  const objection = objectionTo(request, signatory);
  if (objection) throw refusal(objection);
  return request;
}

/** The request's arguments, with the new values that a person typed as one JSON object. */
export function editedArguments({ args, editable = [] }: ApprovalRequest, typed: string): object {
  const edit = parseTypedJson(typed, "The edit");
  if (typeof edit !== "object" || edit === null || Array.isArray(edit)) {
    throw new OncewardError("invalid-request", 'The edit must name its arguments, as in {"cents":400}.');
  }
  const before = new Map(Object.entries(Object(args)));
  for (const [name, value] of Object.entries(edit)) {
    if (!editable.includes(name))
      throw refusal(`policy lets ${editable.join(", ") || "no argument"} be edited, and not ${name}`);
    const problem = kindProblem(name, before.get(name), value);
    if (problem) throw new OncewardError("invalid-request", problem);
  }
  return { ...Object(args), ...edit };
}

/** Signs the request as it was shown. Of a person's groups, only those that policy names go into the record. */
export function signAndSubmit(
  run: Trajectory,
  { toolCallId, actionDigest, overBudget, quorum = [] }: ApprovalRequest,
  { actor, issuer, groups = [], privateKey }: Signatory & Pick<DecideApprovalOptions, "privateKey">,
  answer: Pick<DecideApprovalOptions, "decision" | "reason" | "args">,
): Promise<Receipt> {
  const named = groups.filter((group) =>
    quorum.flat().some((each) => typeof each === "object" && each.group === group),
  );
  const signer = { actor, privateKey, issuer, groups: issuer === undefined ? undefined : named };
  return decideApproval(run, toolCallId, { ...answer, ...signer, actionDigest, overBudget });
}

/** What a decision came to: an approval that a quorum still waits on is only signed. */
export function decisionWord(decision: "approve" | "deny", { status }: Receipt): string {
  return decision === "deny" ? "Denied" : status === "awaiting-approval" ? "Signed" : "Approved";
}
