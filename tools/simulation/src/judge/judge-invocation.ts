import { has, LEASE_MS, sameArgs, TIMEOUT_MS, writes } from "../settings.ts";
import type { Invocation, Ledger, Problem, Ruling } from "./ledger.ts";
import { attemptOf, callOf, isInDoubt } from "./log.ts";

/** Checks that a tool which is being invoked now may be. */
export function judgeInvocation(ledger: Ledger, invocation: Invocation): void {
  const problem = problemWith(ledger, invocation);
  if (problem) ledger.violate(problem[0], `${invocation.name} was invoked ${problem[1]}`);
  const attempt = attemptOf(ledger, invocation);
  if (attempt) attempt.invocation ??= invocation;
}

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
  ledger.count("approved invocations");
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

/** Checks, as a tool returns or throws, that its signal told it the truth. */
export function judgeToolEnd(ledger: Ledger, invocation: Invocation): void {
  const { host, name, abortedAt, context } = invocation;
  ledger.trace?.(host.name, `${name} ${invocation.end?.is}`);
  const attempt = attemptOf(ledger, invocation);
  if (!attempt || !writes(invocation.tool)) return;
  if (abortedAt === undefined) {
    const wasFrozen = host.thawsAt >= invocation.at;
    if (!wasFrozen && host.now() > attempt.expiresAt)
      ledger.violate("attempts", `${name} outlived its lease with no abort`);
    return;
  }
  const hadReason =
    host.wasDisturbed ||
    host.world.faults.has("skew") ||
    abortedAt - invocation.at >= TIMEOUT_MS ||
    !context.signal.reason.message.includes("lease");
  if (!hadReason) ledger.violate("attempts", `${name} lost its lease on a healthy worker`);
}
