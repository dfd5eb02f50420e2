import { has, LEASE_MS, sameArgs, writes } from "../../settings.ts";
import type { Check, Problem } from "../check.ts";
import type { Invocation, Ledger, Ruling } from "../ledger.ts";
import { attemptOf, callOf, isInDoubt } from "../log.ts";

/** A tool is invoked only on a durable start of its own, with the authority that the start needs. */
export const invocations = (ledger: Ledger): Check => ({ invocation: (invoked) => problemWith(ledger, invoked) });

function problemWith(ledger: Ledger, invocation: Invocation): Problem {
  const { host, context, tool, args } = invocation;
  const call = callOf(ledger, context);
  const attempt = attemptOf(ledger, invocation);
  if (!call || attempt?.host !== host) return ["G1", "before its start was durable"];
  if (attempt.invocation || attempt.state === "not-started") return ["G2", "on a start that was used up"];
  if (context.idempotencyKey !== call.idempotencyKey)
    return ["attempts", "with another idempotency key than its call's"];
  if (attempt.expiresAt - host.now() < LEASE_MS / 2) return ["attempts", "with less than half its lease left"];

  const ruling = ledger.rulings.get(attempt.evaluation ?? "");
  if (ruling || writes(tool)) {
    const isBound = ruling?.host === host && ruling.runId === context.runId && ruling.toolCallId === context.toolCallId;
    if (!ruling || !isBound || ruling.decision === "deny") return ["G5", "without a sound decision of policy"];
    const isSameVersion = has(tool, "plain") || ruling.toolVersion === host.version;
    if (!sameArgs(ruling.args, args) || !isSameVersion) return ["G5", "as another action than policy judged"];
    const problem = ruling.decision === "require-approval" && problemWithApproval(ledger, invocation, ruling);
    if (problem) return ["G6", problem];
  }

  const unknown = ledger.invocations.find((other) => {
    const isSibling =
      other.host === host && other.context.runId === context.runId && other.context.tenant === context.tenant;
    if (!isSibling || !writes(other.tool) || other.context.toolCallId === context.toolCallId) return false;
    const logged = attemptOf(ledger, other);
    return (other.end?.is === "threw" || other.abortedAt !== undefined) && logged && isInDoubt(logged);
  });
  return unknown && writes(tool) && ["G3", `while its runtime knew that ${unknown.name} was unknown`];
}

function problemWithApproval(ledger: Ledger, { host, args }: Invocation, ruling: Ruling): string | undefined {
  ledger.count("tools", "approved invocations");
  const approvals = ledger.approvals.filter(
    (given) =>
      given.runId === ruling.runId &&
      given.toolCallId === ruling.toolCallId &&
      given.actionDigest === ruling.actionDigest &&
      sameArgs(given.args, args),
  );
  if (approvals.length === 0) return "without an approval of this action";
  const unexpired = approvals.filter(({ expiresAt }) => host.now() < expiresAt);
  if (unexpired.length === 0) return "after its approval had expired";
  const wasVerified = ledger.verifications.some(
    (check) => check.host === host && check.at >= ruling.at && unexpired.some(({ proof }) => proof === check.proof),
  );
  return wasVerified ? undefined : "without its worker verifying the approval again";
}
