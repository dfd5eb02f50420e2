import { isWrite } from "../format/effect-class.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import type { IdempotencyProof, Tool } from "../ports/tool.ts";
import { approvalExpiry, type Call, hasAutomaticAttemptsLeft, hasDoubt, isFinished } from "../state/call.ts";
import { blockersOf, hasPendingWrite, isFarAhead, isLive, livenessOf, type Viewpoint } from "../state/liveness.ts";
import type { RunState } from "../state/run.ts";

/** A proof that the host holds, as it applies to the tool that would run. */
export interface RetryWindow {
  version: string;
  keyWindowMs: number;
  /** How long after its start a retry could still reach the provider: its timeout, lease and settling time. */
  reachMs: number;
}

/** What the one who asks brings to a start. */
export interface StartTerms {
  /** There if the host holds a proof that lets the tool be retried. */
  readonly retryWindow?: RetryWindow | undefined;
  /** The caller vouches that it is not the restart of another runtime that has a write under way. */
  readonly alongside?: boolean | undefined;
}

/** Whether a call may start now, as far as its run is concerned. */
export type StartCheck =
  { kind: "finished" } | { kind: "busy" } | { kind: "blocked"; blockedBy: AttemptRef[] } | { kind: "free" };

export function checkStart(state: RunState, call: Call, view: Viewpoint, terms: StartTerms): StartCheck {
  if (isFinished(call)) return { kind: "finished" };
  if (!isWrite(call.effect)) {
    // Another runtime's read is simply run again, which is quicker than waiting to learn whether it crashed.
    const runsHere = call.attempts.some((attempt) => livenessOf(attempt, view) === "ours");
    return runsHere ? { kind: "busy" } : { kind: "free" };
  }
  if (isLive(call, view)) return { kind: "busy" };

  const blockedBy = blockersOf(state, view);
  if (blockedBy.some(({ toolCallId }) => toolCallId !== call.id)) return { kind: "blocked", blockedBy };
  if (hasDoubt(call) && !mayRetry(call, terms.retryWindow, view.now)) return { kind: "blocked", blockedBy };
  // While an undo request is open, only its undos start, and the retries that it waits for.
  if (state.undo && call.undoes === undefined && !hasDoubt(call)) return { kind: "busy" };
  if (!terms.alongside && hasPendingWrite(state, view)) return { kind: "busy" };
  return { kind: "free" };
}

function mayRetry(call: Call, window: RetryWindow | undefined, now: number): boolean {
  const [first] = call.attempts;
  if (!window || !first || call.ending) return false;
  // The proof says nothing about an attempt that another version made.
  if (call.effect !== "IDEMPOTENT_WRITE" || call.version !== window.version) return false;
  if (!hasAutomaticAttemptsLeft(call) || now >= approvalExpiry(call)) return false;
  if (isFarAhead(first.startedAt, now)) return false;
  return now + window.reachMs <= first.startedAt + window.keyWindowMs;
}

/** The last look, after a start is durable and before its tool is invoked. */
export function mayInvoke(state: RunState, call: Call, number: number, view: Viewpoint): boolean {
  const attempt = call.attempts[number - 1];
  if (attempt?.status !== "running" || call.ending || call.result) return false;
  if (view.now > (attempt.startedAt + attempt.expiresAt) / 2) return false;
  if (view.now >= approvalExpiry(call)) return false;
  if (view.now >= (attempt.startBy ?? Infinity)) return false;
  return !isWrite(call.effect) || blockersOf(state, view).every(({ toolCallId }) => toolCallId === call.id);
}

export function retryWindowOf(
  tool: Tool,
  { proofs, leaseMs, settleMs }: { proofs: readonly IdempotencyProof[]; leaseMs: number; settleMs: number },
): RetryWindow | undefined {
  if (tool.effect !== "IDEMPOTENT_WRITE") return undefined;
  const proof = proofs.find((held) => held.tool === tool.name && held.toolVersion === tool.version);
  const reachMs = tool.timeoutMs + leaseMs + (tool.settleMs ?? settleMs);
  return proof && { version: tool.version, keyWindowMs: proof.keyWindowMs, reachMs };
}
