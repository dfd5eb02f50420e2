import type { Receipt } from "@onceward/core";
import type { Moment } from "./moment.ts";

/** A worker writes these only once a request has all its signatures. */
const AFTER_APPROVAL: Moment["kind"][] = ["POLICY_DECISION", "RESERVING", "OVER_BUDGET", "START", "SIGNATURE_VOIDED"];
const REOPENING: Moment["kind"][] = ["APPROVAL_VOIDED", "SIGNATURE_VOIDED", "REVISION", "EDIT", "OVER_BUDGET"];

/** Retells the moments of approval, whose meaning depends on those around them. */
export function tellApprovals(moments: Moment[], receipt: Receipt): Moment[] {
  return withRechecks(withLastSignatures(withQuorums(moments), receipt));
}

/** A quorum is recorded just before the decision of policy that asks for it, and is told as part of that. */
function withQuorums(moments: Moment[]): Moment[] {
  return moments.flatMap((moment, index) => {
    const before = moments[index - 1];
    if (moment.kind === "QUORUM") return [];
    return before?.kind === "QUORUM" ? { ...moment, text: `${moment.text} ${before.text}` } : moment;
  });
}

/** Only the signature that completes a request ends the wait for people. */
function withLastSignatures(moments: Moment[], { approval }: Receipt): Moment[] {
  return moments.map((moment, index) => {
    if (moment.kind !== "SIGNATURE" || moment.begins) return moment;
    const next = moments.slice(index + 1).find(({ kind }) => kind === "SIGNATURE" || AFTER_APPROVAL.includes(kind));
    const isLast = next ? next.kind !== "SIGNATURE" : approval?.decision === "approve";
    return isLast ? { ...moment, begins: "waiting" } : moment;
  });
}

/** Policy is asked again before each start, and asks for approval again. Nobody waits for one that was given. */
function withRechecks(moments: Moment[]): Moment[] {
  let hasApproval = false;
  return moments.map((moment) => {
    const { at, kind, begins } = moment;
    if (kind === "APPROVAL" || kind === "SIGNATURE") hasApproval = begins === "waiting";
    if (REOPENING.includes(kind)) hasApproval = false;
    return hasApproval && begins === "approval"
      ? { at, kind, text: "Policy and the approval were checked again" }
      : moment;
  });
}
