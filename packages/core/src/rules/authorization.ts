import type { Command, Node } from "../format/node.ts";
import type { Payload } from "../format/payload.ts";
import { awaitsChecks, type Call, hasDoubt, isFinished } from "../state/call.ts";
import type { CallRequest } from "./call-request.ts";

/** Policy's answer, as the node that would record it. */
export interface PolicyAnswer {
  node: Command<"POLICY_DECISION">;
  reason: string;
}

/** Why a signed decision does not count. `isCertain` is false when the authenticator could not be asked. */
export interface Objection {
  reason: string;
  isCertain: boolean;
}

/** What policy and the approval, taken together, say about starting a call now. */
export interface Authorization {
  verdict: "granted" | "needs-approval" | "refused";
  /** The call as it was when they were asked. */
  call: Call;
  askedAt: number;
  /** The nodes that record it. */
  commands: Command[];
  reason: string;
}

/** The approval that has to be verified before this answer of policy can grant anything. */
export function approvalToVerify(call: Call, { node }: PolicyAnswer): Node<"APPROVAL"> | undefined {
  return node.decision === "require-approval" ? call.approval?.answer : undefined;
}

/** `objection` is to {@link approvalToVerify}, and `note` makes the payload of a reason. */
export function authorizationOf(
  call: Call,
  { node, reason }: PolicyAnswer,
  objection: Objection | undefined,
  askedAt: number,
  note: (reason: string) => Payload,
): Authorization {
  const verdict = (verdict: Authorization["verdict"], commands: Command[], why = reason) => ({
    verdict,
    call,
    askedAt,
    commands,
    reason: why,
  });
  if (node.decision !== "require-approval") return verdict(node.decision === "allow" ? "granted" : "refused", [node]);
  // Nobody could answer a request while an attempt is in doubt, so it would only expire.
  if (!call.approval?.answer) return verdict("needs-approval", hasDoubt(call) ? [] : [node]);
  if (!objection) return verdict("granted", [node]);

  const why = `The approval cannot be used: ${objection.reason}.`;
  if (!objection.isCertain) return verdict("refused", [], why);
  const voided: Command = { kind: "APPROVAL_VOIDED", call: call.id, payload: note(why) };
  return verdict("refused", [voided, node], `${why} Ask again for a new request.`);
}

/** Whether an authorization is still about the call as it now stands. */
export function isAbout({ call: then }: Authorization, call: Call): boolean {
  return (
    call.id === then.id &&
    call.digest === then.digest &&
    call.key === then.key &&
    call.approval?.answer?.proof === then.approval?.answer?.proof
  );
}

/** Why the log does not authorize a start, if it does not. Workers and `verifyExport` both go by this. */
export function whyUnauthorized(call: Call): string | undefined {
  if (call.ending || isFinished(call)) return "after it was denied, cancelled or ended";
  if (call.approval && !call.approval.answer) return "without its approval";
  if (awaitsChecks(call)) return "before its caller's checks have passed";
  if (call.decision !== "allow" && call.decision !== "require-approval") return "without policy's consent";
  return undefined;
}

/** To ask for a call to run is to say that the caller's own checks have passed. */
export function bringsPassedChecks({ origin }: CallRequest, call: Call): boolean {
  return (origin === "callTool" || origin === "execTool") && awaitsChecks(call);
}

/** Once it is approved, recovery could start the call, so the log must say whether its caller's checks have passed. */
export function noteOnChecks({ origin, tool }: CallRequest, call: Call): Command[] {
  if (!tool.callerChecks || origin === "recovery") return [];
  return [{ kind: origin === "requestApproval" ? "CHECKS_REQUIRED" : "CHECKS_PASSED", call: call.id }];
}
