import type { ActionDigest } from "../format/digest.ts";
import { type EffectClass, isWrite } from "../format/effect-class.ts";
import type { Approver } from "../format/node.ts";
import type { ApprovalRequest } from "../ports/approval.ts";
import type { AttemptRef, CallRef, CallStatus } from "../ports/outcome.ts";
import {
  type Approval,
  type Attempt,
  type AttemptStatus,
  approvalExpiry,
  awaitsChecks,
  type Call,
  idsIn,
  isUndone,
  isUnstarted,
  phaseOf,
  settlesAt,
} from "./call.ts";
import { blockersOf, isLive, livenessOf, type Viewpoint } from "./liveness.ts";
import { valuesOf } from "./persistent-map.ts";
import { fillLists } from "./quorum.ts";
import type { RunState } from "./run.ts";

/** Where a run stands. When several apply, the later one in this list wins. */
export type RunStatus = "READY" | "AWAITING_APPROVAL" | "RUNNING" | "BLOCKED_NEEDS_GATE";

/** One start of a tool. Times are in epoch milliseconds. */
export interface AttemptReceipt {
  attempt: number;
  status: AttemptStatus;
  startedAt: number;
  endedAt?: number;
  leaseExpiresAt: number;
  /** A lookup must begin at or after this for its "not-applied" to be believed. */
  settlesAt: number;
}

/** What a run's log says about one call, without its payloads. Times are in epoch milliseconds. */
export interface Receipt {
  toolCallId: string;
  tool: string;
  toolVersion: string;
  effect: EffectClass;
  principal?: string;
  status: CallStatus;
  seal: string;
  actionDigest: ActionDigest;
  idempotencyKey: string;
  sealedAt: number;
  attempts: AttemptReceipt[];
  /** The later call ids that were bound to this call instead of repeating it. */
  duplicates: string[];
  /** An attempt that was found not applied had its effect after all, and so had another. Undo one at the provider. */
  appliedTwice?: true;
  /** Its caller's own checks have not passed, so recovery will not start it. */
  awaitsChecks?: true;
  /** The holder of its business key, if that supplied the result. */
  duplicateOf?: CallRef;
  /** `decision` and `actor` are there once someone has answered. */
  approval?: {
    requestedAt: number;
    expiresAt: number;
    decision?: "approve" | "deny";
    actor?: string;
    /** If policy named groups or needs several people: the lists, and who has filled each. */
    quorum?: Approver[][];
    filledBy?: (string | null)[];
  };
  /** The approver who last changed its arguments. */
  editedBy?: string;
  /** It succeeded, and has been undone. */
  undone?: true;
  /** The id of its latest undo, finished or not. */
  undoCallId?: string;
  /** For an undo: the call that it takes back. */
  undoes?: string;
}

export function callStatusOf(call: Call, view: Viewpoint): CallStatus {
  const phase = phaseOf(call);
  if (phase === "started") return isLive(call, view) ? "running" : "unknown";
  if (!isUnstarted(call)) return phase;
  if (!isWrite(call.effect) && isLive(call, view)) return "running";
  return view.now >= approvalExpiry(call) ? "denied" : phase;
}

export function runStatusOf(state: RunState, view: Viewpoint): { status: RunStatus; blockedBy: AttemptRef[] } {
  const blockedBy = blockersOf(state, view);
  if (blockedBy.length > 0) return { status: "BLOCKED_NEEDS_GATE", blockedBy };
  const active = valuesOf(state.active);
  if (active.some((call) => isLive(call, view))) return { status: "RUNNING", blockedBy };
  const waits = active.some((call) => callStatusOf(call, view) === "awaiting-approval");
  return { status: waits ? "AWAITING_APPROVAL" : "READY", blockedBy };
}

export function receiptOf(call: Call, view: Viewpoint): Receipt {
  const receipt: Receipt = {
    toolCallId: call.id,
    tool: call.tool,
    toolVersion: call.version,
    effect: call.effect,
    status: callStatusOf(call, view),
    seal: call.seal,
    actionDigest: call.digest,
    idempotencyKey: call.idempotencyKey,
    sealedAt: call.sealedAt,
    attempts: call.attempts.map((attempt) => toAttemptReceipt(attempt, view)),
    duplicates: call.duplicates ? [...idsIn(call.duplicates)].reverse() : [],
  };
  if (call.principal !== undefined) receipt.principal = call.principal;
  const applied = call.attempts.filter(({ status }) => status === "applied" || status === "disputed");
  if (applied.length > 1 && applied.some(({ overturned }) => overturned)) receipt.appliedTwice = true;
  if (awaitsChecks(call) && isUnstarted(call)) receipt.awaitsChecks = true;
  if (isUndone(call)) receipt.undone = true;
  if (call.undo) receipt.undoCallId = call.undo.callId;
  if (call.undoes !== undefined) receipt.undoes = call.undoes;
  if (call.result?.holder) receipt.duplicateOf = { ...call.result.holder };
  if (call.approval) {
    const { requestedAt, answer } = call.approval;
    const decided = answer && { decision: answer.decision, actor: answer.actor };
    receipt.approval = { requestedAt, expiresAt: approvalExpiry(call), ...decided, ...progressOf(call.approval) };
  }
  if (call.edit?.signature) receipt.editedBy = call.edit.signature.actor;
  return receipt;
}

export function progressOf({ quorum, signatures }: Approval): Pick<ApprovalRequest, "quorum" | "filledBy"> {
  return quorum ? { quorum: structuredClone(quorum) as Approver[][], filledBy: fillLists(quorum, signatures) } : {};
}

function toAttemptReceipt(attempt: Attempt, view: Viewpoint): AttemptReceipt {
  const lapsed = attempt.status === "running" && livenessOf(attempt, view) === "unknown";
  const receipt: AttemptReceipt = {
    attempt: attempt.number,
    status: lapsed ? "unknown" : attempt.status,
    startedAt: attempt.startedAt,
    leaseExpiresAt: attempt.expiresAt,
    settlesAt: settlesAt(attempt),
  };
  if (attempt.endedAt !== undefined) receipt.endedAt = attempt.endedAt;
  return receipt;
}
