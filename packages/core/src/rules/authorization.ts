import type { Command } from "../format/node.ts";
import type { Payload } from "../format/payload.ts";
import type { Budget } from "../ports/policy.ts";
import { awaitsChecks, type Call, hasDoubt, isFinished, type Signature } from "../state/call.ts";
import { type ApproverTerms, isSatisfied } from "../state/quorum.ts";
import { isSameData, repeatsRequest } from "./approval.ts";
import type { CallRequest } from "./call-request.ts";

/** Policy's answer. */
export interface PolicyAnswer extends ApproverTerms {
  /** What would record it. */
  node: Command<"POLICY_DECISION">;
  reason: string;
  editable?: readonly string[] | undefined;
  /** When a request that it opens would expire. */
  expiresAt?: number;
  budgets?: readonly Budget[] | undefined;
  /** A person may let the call exceed its budgets. */
  mayExceed?: boolean;
}

/** Why a signed decision does not count. `isCertain` is false when the authenticator could not be asked. */
export interface Objection {
  signature: Signature | undefined;
  reason: string;
  isCertain: boolean;
}

/** What policy and the approvers, taken together, say about starting a call now. */
export interface Authorization {
  verdict: "granted" | "needs-approval" | "refused";
  /** The call as it was when they were asked. */
  call: Call;
  answer: PolicyAnswer;
  askedAt: number;
  /** The nodes that record it. */
  commands: Command[];
  reason: string;
}

/** What was found of the signatures. `note` makes the payload of a reason. */
export interface Verified {
  objections: Objection[];
  editObjection: Objection | undefined;
  note(reason: string): Payload;
}

function wantsApproval(call: Call, { node, mayExceed }: PolicyAnswer): boolean {
  return node.decision === "require-approval" || (node.decision === "allow" && !!mayExceed && !!call.overBudget);
}

/** The signatures that have to be verified before this answer of policy can grant anything. */
export function signaturesToVerify(call: Call, answer: PolicyAnswer): readonly Signature[] {
  const { approval } = call;
  if (!approval || !wantsApproval(call, answer)) return [];
  return approval.answer || isSatisfied(answer, approval.signatures) ? approval.signatures : [];
}

/** The nodes that open a request on these terms, or put an open one on them. */
export function requestNodes({ node, approvers, quorum, editable, expiresAt }: PolicyAnswer): Command[] {
  const decision: Command = { ...node, decision: "require-approval", approvers, editable, expiresAt };
  return quorum ? [{ kind: "QUORUM", call: node.call, lists: quorum }, decision] : [decision];
}

export function authorizationOf(
  call: Call,
  answer: PolicyAnswer,
  askedAt: number,
  { objections, editObjection, note }: Verified,
): Authorization {
  const { node } = answer;
  const verdict = (verdict: Authorization["verdict"], commands: Command[], reason = answer.reason) => ({
    verdict,
    call,
    answer,
    askedAt,
    commands,
    reason,
  });
  if (node.decision === "deny" || node.decision === "unreachable") return verdict("refused", [node]);
  const doubt = [editObjection, ...objections].find((objection) => objection && !objection.isCertain);
  if (doubt) return verdict("refused", [], `The approval cannot be used: ${doubt.reason}.`);
  // The old arguments are gone, and nobody vouches for the new ones.
  if (editObjection)
    return verdict("refused", [denial(answer, note(`The edit cannot be used: ${editObjection.reason}.`))]);
  if (!wantsApproval(call, answer)) return verdict("granted", [node]);

  const request = requestNodes(answer);
  if (objections[0]) {
    const voided = objections.map(({ signature, reason }): Command => {
      const payload = note(`The approval cannot be used: ${reason}.`);
      return signature?.kind === "SIGNATURE"
        ? { kind: "SIGNATURE_VOIDED", call: call.id, actor: signature.actor, payload }
        : { kind: "APPROVAL_VOIDED", call: call.id, payload };
    });
    return verdict(
      "refused",
      [...voided, ...request],
      `The approval cannot be used: ${objections[0].reason}. Ask again for a new request.`,
    );
  }
  if (call.approval && isSatisfied(answer, call.approval.signatures)) return verdict("granted", request);
  // Nobody could answer a request while an attempt is in doubt, so it would only expire.
  const isNews = !hasDoubt(call) && !repeatsRequest(call, request.at(-1) as Command<"POLICY_DECISION">, answer.quorum);
  return verdict("needs-approval", isNews ? request : []);
}

export function denial({ node }: PolicyAnswer, payload: Payload): Command {
  return { ...node, decision: "deny", payload };
}

/** Whether an authorization is still about the call as it now stands. */
export function isAbout({ call: then }: Authorization, call: Call): boolean {
  if (call.id !== then.id || call.digest !== then.digest || call.key !== then.key) return false;
  const signed = ({ approval, overBudget }: Call) => [
    overBudget?.budgets,
    approval?.signatures.map(({ proof }) => proof) ?? [],
  ];
  return (
    (call.approval === then.approval && call.overBudget === then.overBudget) || isSameData(signed(call), signed(then))
  );
}

/** Why the log does not authorize a start, if it does not. Workers and `verifyExport` both go by this. */
export function whyUnauthorized(call: Call): string | undefined {
  if (call.ending || isFinished(call)) return "after it was denied, cancelled or ended";
  if (call.approval && !call.approval.answer) return "without its approval";
  if (call.edit && !call.edit.signature) return "with an edit that nobody signed";
  if (awaitsChecks(call)) return "before its caller's checks have passed";
  if (call.decision !== "allow" && call.decision !== "require-approval") return "without policy's consent";
  return undefined;
}

/** Whether the call must not start until its caller's own checks have passed on its present arguments. */
export function isUnchecked({ origin, tool }: CallRequest, call: Call): boolean {
  return awaitsChecks(call, tool.callerChecks && (origin === "recovery" || call.edit !== undefined));
}

/** To ask for a call to run is to say that those have passed, on the arguments that the caller knows of. */
export function bringsPassedChecks(request: CallRequest, call: Call): boolean {
  if ((request.origin !== "callTool" && request.origin !== "execTool") || !isUnchecked(request, call)) return false;
  return !call.edit || !request.tool.callerChecks || request.checkedDigest === call.digest;
}

/** Once it is approved, recovery could start the call, so the log must say whether its caller's checks have passed. */
export function noteOnChecks({ origin, tool }: CallRequest, call: Call): Command[] {
  if (!tool.callerChecks || origin === "recovery" || call.edit) return [];
  return [{ kind: origin === "requestApproval" ? "CHECKS_REQUIRED" : "CHECKS_PASSED", call: call.id }];
}
