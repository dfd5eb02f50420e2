import type { ActionDigest } from "../format/digest.ts";
import { type EffectClass, isWrite } from "../format/effect-class.ts";
import type { Node, Quorum } from "../format/node.ts";
import type { Payload } from "../format/payload.ts";
import type { CallRef } from "../ports/outcome.ts";
import type { ApproverTerms } from "./quorum.ts";

/** Retries that nobody asked for, and retries under a proof, stop at this many attempts. */
const MAX_AUTOMATIC_ATTEMPTS = 3;

/** What is known of one attempt. */
export type AttemptStatus =
  | "running"
  | "unknown"
  | "applied"
  | "not-applied"
  /** Recorded as started, but its owner never invoked the tool. */
  | "not-started"
  /** It was in doubt when another attempt under the same idempotency key succeeded. */
  | "superseded"
  /** Its result arrived after it was found not applied. It blocks the run until an operator answers. */
  | "disputed"
  | "abandoned";

export interface Attempt {
  readonly number: number;
  readonly status: AttemptStatus;
  readonly runtime: string;
  readonly ticket: number;
  readonly startedAt: number;
  readonly renewedAt: number;
  readonly expiresAt: number;
  readonly settleMs: number;
  readonly endedAt: number | undefined;
  /** Whether the tool's own result is in the log. */
  readonly returned: boolean;
  readonly error: Payload | undefined;
  /** It was found not applied, and later turned out to have been. */
  readonly overturned: boolean;
  /** Its tool's reconciler can fence it off. */
  readonly isTransactional: boolean;
  /** When its reservation stops covering an invocation. */
  readonly startBy: number | undefined;
}

export type Signature = Node<"APPROVAL" | "SIGNATURE"> & Partial<Omit<Node<"SIGNATURE">, "kind">>;

export interface Approval extends ApproverTerms {
  readonly requestedAt: number;
  readonly expiresAt: number;
  readonly editable: readonly string[] | undefined;
  readonly reason: Payload | undefined;
  /** Of those who have approved, one each. */
  readonly signatures: readonly Signature[];
  /** The denial, or the last of enough approvals. */
  readonly answer: Signature | undefined;
  /** Why a worker last threw a signature out. */
  readonly voided: Payload | undefined;
}

/** An approver's change to a call's arguments. */
export interface Edit extends Edition {
  readonly from: ActionDigest;
  readonly digest: ActionDigest;
  /** The seals of this and any earlier edit's arguments. */
  readonly seals: readonly string[];
  readonly signature: Signature | undefined;
}

/** What a call's run knows of its amounts in the budgets' streams. */
export interface Reservation {
  readonly serial: number;
  readonly startBy: number;
  /** The hash of what it reserves. */
  readonly terms: string;
  /** Each budget that may hold an amount of this call. */
  readonly budgets: readonly string[];
  readonly status: "pending" | "used" | "voided" | "released";
}

/** The nodes after which a call never starts again. */
export type Ending = Node<
  | "POLICY_DECISION"
  | "APPROVAL"
  | "SIGNATURE"
  | "EDIT_REFUSED"
  | "APPROVAL_EXPIRED"
  | "CANCELLATION"
  | "FAILURE"
  | "KEY_CONFLICT"
  | "KEY_ABANDONED"
>;

export interface IdList {
  readonly id: string;
  readonly earlier: IdList | undefined;
}

export type Edition = Pick<Call, "version" | "effect">;

/** The fold of one call's nodes. */
export interface Call {
  readonly id: string;
  /** Its place among the run's calls. */
  readonly index: number;
  readonly tool: string;
  readonly version: string;
  readonly effect: EffectClass;
  readonly seal: string;
  readonly digest: ActionDigest;
  readonly idempotencyKey: string;
  readonly principal: string | undefined;
  readonly key: string | undefined;
  readonly sealedAt: number;
  readonly input: Payload;
  /** What policy last said of it, since its last start or revision. */
  readonly decision: Node<"POLICY_DECISION">["decision"] | undefined;
  /** The ids that are bound to it, the latest first. */
  readonly duplicates: IdList | undefined;
  readonly approval: Approval | undefined;
  /** Announced for the policy decision that follows. */
  readonly nextQuorum: Quorum | undefined;
  readonly edit: Edit | undefined;
  /** The budgets that its request would let it exceed. */
  readonly overBudget: Node<"OVER_BUDGET"> | undefined;
  readonly reservation: Reservation | undefined;
  /** Its latest undo, and the request that led to that. */
  readonly undo:
    | { callId: string; request: string; status: "unfinished" | "undone" | "abandoned" | "no-effect" }
    | undefined;
  /** The call that it is the undo of. */
  readonly undoes: string | undefined;
  /** The latest undo request that passed it over. */
  readonly keptBy: string | undefined;
  /** Where an undo request stopped at it, until that is dismissed or another request covers it. */
  readonly stoppedUndo: Node<"UNDO_STOPPED"> | undefined;
  /** Where its caller's own checks stand, if the log has had to say. */
  readonly checks: "required" | "passed" | undefined;
  /** The latest attempt that was announced as transactional. */
  readonly transactionalAttempt: number;
  /** It was approved, or cleared after a doubt, so recovery may start it without being asked. */
  readonly queued: boolean;
  /** The editions of its tool from which it has been revised. */
  readonly formerEditions: readonly Edition[];
  /** Its request expired, and nobody has dismissed that or asked for the action again. */
  readonly expiredUnseen: boolean;
  readonly attempts: readonly Attempt[];
  readonly ending: Ending | undefined;
  /** A `payload` is missing when the result could not be kept. `holder` is the key's holder that supplied it. */
  readonly result: { at: number; payload: Payload | undefined; holder?: CallRef } | undefined;
  /** The hash of its first `OBSERVATION` node. */
  readonly observation: string | undefined;
}

/** Where a call stands, going by the log alone. A `started` call is running or unknown, which only a clock can tell. */
export type Phase =
  | "unstarted"
  | "awaiting-approval"
  | "approved"
  | "started"
  | "succeeded"
  | "abandoned"
  | "failed"
  | "denied"
  | "cancelled"
  | "conflict";

const PHASE_AFTER = {
  POLICY_DECISION: "denied",
  APPROVAL: "denied",
  SIGNATURE: "denied",
  APPROVAL_EXPIRED: "denied",
  CANCELLATION: "cancelled",
  FAILURE: "failed",
  KEY_CONFLICT: "conflict",
  KEY_ABANDONED: "abandoned",
} as const;

const phaseAfter = (ending: Ending) => (ending.kind === "EDIT_REFUSED" ? ending.outcome : PHASE_AFTER[ending.kind]);

export function isInDoubt({ status }: Attempt): boolean {
  return status === "running" || status === "unknown" || status === "disputed";
}

/** From when a lookup that finds nothing proves that the attempt was not applied. */
export function settlesAt(attempt: Attempt): number {
  // A tool that blocks the event loop renews no lease, and so may be known to have run past it.
  return Math.max(attempt.expiresAt, attempt.endedAt ?? 0) + attempt.settleMs;
}

/** Whether some attempt of a write may have had, or may yet have, an effect that nobody has accounted for. */
export function hasDoubt(call: Call): boolean {
  return isWrite(call.effect) && call.attempts.some(isInDoubt);
}

export function phaseOf(call: Call): Phase {
  if (call.result) return "succeeded";
  if (hasDoubt(call)) return "started";
  if (call.attempts.some(({ status }) => status === "abandoned")) return "abandoned";
  if (call.ending) return phaseAfter(call.ending);
  if (call.approval) return call.approval.answer ? "approved" : "awaiting-approval";
  return "unstarted";
}

export function isUnstarted(call: Call): boolean {
  const phase = phaseOf(call);
  return phase === "unstarted" || phase === "awaiting-approval" || phase === "approved";
}

export function isFinished(call: Call): boolean {
  return phaseOf(call) !== "started" && !isUnstarted(call);
}

export function endedWithNoEffect(call: Call): boolean {
  return call.ending !== undefined && phaseOf(call) === phaseAfter(call.ending);
}

export const isUndone = (call: Call) => call.undo?.status === "undone";

export function hasAutomaticAttemptsLeft(call: Call): boolean {
  return call.attempts.filter(({ status }) => status !== "not-started").length < MAX_AUTOMATIC_ATTEMPTS;
}

/** Whether checks that only its caller can run still stand before its first start. */
export function awaitsChecks(call: Call, toolHasChecks = false): boolean {
  return call.attempts.length === 0 && (call.checks === "required" || (toolHasChecks && call.checks === undefined));
}

/** Policy has not yet seen its edited arguments, for which it may want other approvers, or none. */
export function isEditUnjudged({ edit, attempts, decision }: Call): boolean {
  return edit !== undefined && attempts.length === 0 && decision !== "require-approval";
}

/** Whether recovery should try to start it. */
export function isDue(call: Call): boolean {
  if (isEditUnjudged(call) && isUnstarted(call)) return true;
  return call.queued && isUnstarted(call) && phaseOf(call) !== "awaiting-approval" && hasAutomaticAttemptsLeft(call);
}

/** Whether it is in doubt, has stopped an undo, or has been promised a start or a decision. Its run cannot be pruned. */
export function isUnsettled(call: Call): boolean {
  return (
    hasDoubt(call) ||
    call.stoppedUndo !== undefined ||
    ((call.approval !== undefined || call.queued) && isUnstarted(call))
  );
}

/** Whether its run has given up amounts that the budgets' streams may still hold. */
export function mustRelease(call: Call): boolean {
  const status = call.reservation?.status;
  if (status === undefined || status === "released") return false;
  return status === "voided" || endedWithNoEffect(call) || call.result?.holder !== undefined;
}

/** Whether it keeps its run open. An unstarted call with a key may be waiting for another run. */
export function needsAttention(call: Call): boolean {
  if (call.reservation && ((call.reservation.status === "pending" && isUnstarted(call)) || mustRelease(call)))
    return true;
  return isUnsettled(call) || call.expiredUnseen || (call.key !== undefined && isUnstarted(call));
}

/** When its approval, asked for or given, stops counting. */
export function approvalExpiry({ approval }: Call): number {
  return (
    approval?.signatures.reduce((first, { expiresAt }) => Math.min(first, expiresAt), approval.expiresAt) ?? Infinity
  );
}

export function* idsIn(list: IdList | undefined): Generator<string> {
  for (let item = list; item; item = item.earlier) yield item.id;
}
