import type { CallStatus, PendingCall, Receipt, RunRef } from "@onceward/core";
import { SECOND } from "./backoff.ts";
import { hashOf } from "./hash.ts";
import type { Notice, NoticeType } from "./notice.ts";
import type { Wait, WaitChange } from "./streams/waits.ts";

/** For what a run's own log will not show: a change in its key's holder, or the clock catching up with a lease. */
const RECHECK_MS = 10 * SECOND;
const UNFINISHED: readonly CallStatus[] = ["unstarted", "awaiting-approval", "approved", "running", "unknown"];

/** All that a worker has read of a run. */
export interface Reading {
  run: RunRef;
  now: number;
  pending: readonly PendingCall[];
  /** Read last: of the active calls, and of those in `pending`, `waits` and `marked`. */
  receipts: readonly Receipt[];
  waits: ReadonlyMap<string, Wait>;
  /** The calls that the outbox says have waited. */
  marked: ReadonlySet<string>;
  stalledAfterMs: number;
  /** This worker has yet to try to start what may start. */
  isRecovering: boolean;
}

export interface Assessment {
  notices: Notice[];
  changes: WaitChange[];
  /** When time alone will next change this. */
  dueAt: number;
  /** A call waits for nothing but a worker with its tool, and has not stalled. */
  needsWorker: boolean;
}

interface Verdict {
  /** `occasion` tells this notice from the call's others of its type. Every worker must arrive at the same one. */
  tell?: { type: NoticeType; occasion: unknown[] } & Partial<Notice>;
  /** What the call still waits for. Without one, its wait is over. */
  stage?: string;
  dueAt?: number;
  needsWorker?: boolean;
}

/** Works out what to tell about a run, and when to look at it again. Pure. */
export function assess(reading: Reading): Assessment {
  const { receipts, pending, waits, now } = reading;
  const needs = new Map<string, PendingCall[]>();
  for (const need of pending) needs.set(need.toolCallId, [...(needs.get(need.toolCallId) ?? []), need]);
  const assessment: Assessment = { notices: [], changes: [], dueAt: Infinity, needsWorker: false };
  const isHeldUp = receipts.some(({ status }) => status === "running" || status === "unknown");

  for (const receipt of receipts) {
    const { toolCallId } = receipt;
    const own = needs.get(toolCallId);
    const verdicts = own?.map((need) => onNeed(need, receipt, reading, isHeldUp)) ?? [withoutNeed(receipt, reading)];
    for (const { tell, dueAt = Infinity, needsWorker = false } of verdicts) {
      if (tell) assessment.notices.push(noticeOf(tell, receipt, reading));
      assessment.dueAt = Math.min(assessment.dueAt, dueAt);
      assessment.needsWorker ||= needsWorker;
    }
    const stage = verdicts.find((verdict) => verdict.stage)?.stage;
    if (stage !== waits.get(toolCallId)?.stage) {
      assessment.changes.push([toolCallId, stage === undefined ? null : { stage, since: now }]);
    }
  }

  // What is left has been pruned with its run, and there is nothing to tell of it.
  const found = new Set(receipts.map(({ toolCallId }) => toolCallId));
  for (const toolCallId of waits.keys()) if (!found.has(toolCallId)) assessment.changes.push([toolCallId, null]);
  return assessment;
}

function onNeed(need: PendingCall, receipt: Receipt, reading: Reading, isHeldUp: boolean): Verdict {
  const { kind, since, reason, nextStep, actionDigest } = need;
  const attempts = receipt.attempts.length;
  const undoRequest = "undoRequest" in need ? need.undoRequest : undefined;
  const stalled = {
    type: "stalled",
    occasion: [kind, actionDigest, attempts, undoRequest],
    reason,
    nextStep,
  } satisfies Verdict["tell"];

  switch (need.kind) {
    case "approval": {
      const { expiresAt, voided } = need;
      const facts = { status: "awaiting-approval", at: since, reason, nextStep, expiresAt } as const;
      const occasion = [actionDigest, since, voided];
      return { tell: { type: "approval-needed", occasion, ...facts }, stage: kind, dueAt: expiresAt };
    }
    case "unknown":
    case "clock-ahead": {
      const isDisputed = need.kind === "unknown" && need.disputed;
      const facts = { status: "unknown", at: since, reason, nextStep } as const;
      const dueAt = kind === "clock-ahead" ? reading.now + RECHECK_MS : Infinity;
      return { tell: { type: "unknown", occasion: [need.attempt, isDisputed], ...facts }, stage: kind, dueAt };
    }
    case "expired":
      return { tell: { ...settled({ ...receipt, status: "denied" }), reason, nextStep } };
    case "unstarted": {
      const expiresAt = need.expiresAt ?? Infinity;
      // Only its agent can run its framework's checks, so the agent must be woken before the call can start.
      if (need.awaitsChecks) {
        return {
          tell: { type: "settled", occasion: [kind, actionDigest, attempts], reason, nextStep },
          stage: "checks",
          dueAt: expiresAt,
        };
      }
      if (isHeldUp) return { stage: "held-up", dueAt: expiresAt };
      const stage = `unstarted/${undoRequest ?? attempts}`;
      const wait = reading.waits.get(receipt.toolCallId);
      const stallsAt = (wait?.stage === stage ? wait.since : reading.now) + reading.stalledAfterMs;
      if (reading.now >= stallsAt && !reading.isRecovering) return { tell: stalled, stage, dueAt: expiresAt };
      return { stage, dueAt: reading.now < stallsAt ? Math.min(stallsAt, expiresAt) : expiresAt, needsWorker: true };
    }
    case "key-held": {
      const [blocker] = need.blockedBy;
      if (!blocker) return { tell: { type: "settled", occasion: [kind, need.holder], reason, nextStep } };
      // An unknown holder has a notice of its own. One that the store has lost has none.
      return { ...(blocker.attempt === 0 && { tell: stalled }), stage: kind, dueAt: reading.now + RECHECK_MS };
    }
    default:
      return { tell: stalled, stage: kind };
  }
}

function withoutNeed(receipt: Receipt, { receipts, waits, marked }: Reading): Verdict {
  const { toolCallId, status, attempts, approval, undoCallId } = receipt;
  // A mark may be of a record that lost its race. If the call waits after all, it will be marked again.
  const isMarked = marked.has(toolCallId) && status !== "unstarted";
  const hasWaited = waits.has(toolCallId) || isMarked || approval !== undefined;
  const awaitsUndo =
    undoCallId !== undefined &&
    receipts.some((undo) => undo.toolCallId === undoCallId && UNFINISHED.includes(undo.status));
  if (!UNFINISHED.includes(status) && !awaitsUndo) return hasWaited ? { tell: settled(receipt) } : {};
  const stage = hasWaited ? (waits.get(toolCallId)?.stage ?? "under-way") : undefined;
  if (status === "running") return { stage, dueAt: attempts.at(-1)?.leaseExpiresAt };
  return { stage };
}

function settled({ status, appliedTwice, undone }: Receipt) {
  return {
    type: "settled" as const,
    occasion: [status, appliedTwice === true, undone === true],
    status,
    ...(undone && { undone }),
  };
}

function noticeOf(tell: NonNullable<Verdict["tell"]>, receipt: Receipt, { run, now }: Reading): Notice {
  const { type, occasion, ...facts } = tell;
  const { tenant, runId } = run;
  const { toolCallId, tool, status, principal, idempotencyKey } = receipt;
  // The idempotency key is random, so two stores that use the same ids still make different notices.
  const id = `ntc_${hashOf(tenant, runId, toolCallId, idempotencyKey, type, occasion)}`;
  return { id, type, tenant, runId, toolCallId, tool, status, at: now, ...(principal && { principal }), ...facts };
}
