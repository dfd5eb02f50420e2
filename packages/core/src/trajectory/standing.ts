import { isWrite } from "../action/effect-class.ts";
import { approvalExpiry, type Call, hasAutomaticAttemptsLeft, hasDoubt, isFinished } from "./call.ts";
import { type AttemptRef, blockersOf, hasPendingWrite, isLive, livenessOf, type Viewpoint } from "./liveness.ts";
import type { RunState } from "./run-state.ts";

/** A proof that the host holds, as it applies to the tool that would run. */
export interface RetryPermit {
  version: string;
  keyWindowMs: number;
  /** How long after its start a retry could still reach the provider: its timeout, lease and settling time. */
  reachMs: number;
}

/** Whether a call may start now, as far as its run is concerned. */
export type Standing =
  | { is: "finished" }
  | { is: "busy" }
  | { is: "blocked"; blockedBy: AttemptRef[] }
  /** `inDoubt` is empty, unless the start would be a retry under a proof. */
  | { is: "startable"; inDoubt: AttemptRef[] };

export function standingOf(state: RunState, call: Call, view: Viewpoint, permit: RetryPermit | undefined): Standing {
  if (isFinished(call)) return { is: "finished" };
  if (!isWrite(call.effect)) {
    // Another runtime's read is simply run again, which is quicker than waiting to learn whether it crashed.
    const runsHere = call.attempts.some((attempt) => livenessOf(attempt, view) === "ours");
    return runsHere ? { is: "busy" } : { is: "startable", inDoubt: [] };
  }
  if (isLive(call, view)) return { is: "busy" };

  const blockedBy = blockersOf(state, view);
  if (blockedBy.some(({ toolCallId }) => toolCallId !== call.id)) return { is: "blocked", blockedBy };
  if (hasDoubt(call) && !mayRetry(call, permit, view.now)) return { is: "blocked", blockedBy };
  if (hasPendingWrite(state, view)) return { is: "busy" };
  return { is: "startable", inDoubt: blockedBy };
}

function mayRetry(call: Call, permit: RetryPermit | undefined, now: number): boolean {
  const [first] = call.attempts;
  if (!permit || !first || call.ending) return false;
  // The proof says nothing about an attempt that another version made.
  if (call.effect !== "IDEMPOTENT_WRITE" || call.version !== permit.version) return false;
  if (!hasAutomaticAttemptsLeft(call) || now >= approvalExpiry(call)) return false;
  return now + permit.reachMs <= first.startedAt + permit.keyWindowMs;
}

/** The last look, after a start is durable and before its tool is invoked. */
export function mayInvoke(state: RunState, call: Call, number: number, view: Viewpoint): boolean {
  const attempt = call.attempts[number - 1];
  if (attempt?.status !== "running" || call.ending || call.result) return false;
  if (view.now > (attempt.startedAt + attempt.expiresAt) / 2) return false;
  if (view.now >= approvalExpiry(call)) return false;
  return !isWrite(call.effect) || blockersOf(state, view).every(({ toolCallId }) => toolCallId === call.id);
}
