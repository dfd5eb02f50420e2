import type { ActionDigest } from "./digest.ts";
import type { EffectClass } from "./effect-class.ts";
import type { Payload } from "./payload.ts";

/** The storage format that this release writes, and the newest that it reads. */
export const FORMAT = 1;

/** A person by name, or any member of a group. */
export type Approver = string | { readonly group: string };

/** Lists of approvers. A call needs one person from each, and nobody fills two. */
export type Quorum = readonly (readonly Approver[])[];

interface Signed {
  call: string;
  digest: ActionDigest;
  decision: "approve" | "deny";
  actor: string;
  expiresAt: number;
  proof: string;
}

interface OfReservation {
  holderRun: string;
  holderCall: string;
  serial: number;
  /** The position of the oldest record that still counts. */
  from: number;
}

interface OfAttempt {
  call: string;
  attempt: number;
}

/** The fields of each kind of node. docs/storage-format.md says what they mean. */
interface NodeFields {
  OPENED: { format: number; stream: string };
  PRUNED: { format: number; stream: string; last: number; head: string };
  CLOSED: unknown;
  STEP: { step: string };

  DECISION_SEAL: {
    call: string;
    tool: string;
    version: string;
    effect: EffectClass;
    seal: string;
    digest: ActionDigest;
    idempotencyKey: string;
    principal?: string;
    key?: string;
  };
  DUPLICATE: { call: string; of: string; principal?: string };
  REVISION: { call: string; version: string; effect: EffectClass; digest: ActionDigest; key?: string };

  POLICY_DECISION: {
    call: string;
    evaluation: string;
    decision: "allow" | "deny" | "require-approval" | "unreachable";
    policy?: string;
    policyVersion?: string;
    decisionId?: string;
    revision?: string;
    approvers?: readonly string[];
    editable?: readonly string[];
    expiresAt?: number;
  };
  QUORUM: { call: string; lists: Quorum };
  APPROVAL: Signed;
  SIGNATURE: Signed & {
    issuer?: string;
    /** As they were signed. */
    groups?: readonly string[];
    /** As the authenticator returned them, which is what counts. */
    memberOf?: readonly string[];
    editedFrom?: ActionDigest;
    overBudget?: readonly string[];
  };
  SIGNATURE_VOIDED: { call: string; actor: string };
  EDIT: { call: string; from: ActionDigest; digest: ActionDigest; seal: string };
  EDIT_REFUSED: { call: string; outcome: "failed" | "conflict" };
  APPROVAL_VOIDED: { call: string };
  APPROVAL_EXPIRED: { call: string };
  CANCELLATION: { call: string; actor: string; undoRequest?: string };

  OVER_BUDGET: { call: string; budgets: readonly string[] };
  RESERVING: { call: string; serial: number; startBy: number; terms: string; budgets: readonly string[] };
  RESERVATION_VOIDED: { call: string; serial: number };
  RESERVATION_RELEASED: { call: string; serial: number };

  CHECKS_REQUIRED: { call: string };
  CHECKS_PASSED: { call: string };

  TRANSACTIONAL: OfAttempt;
  START: OfAttempt & { runtime: string; ticket: number; expiresAt: number; settleMs: number };
  HEARTBEAT: OfAttempt & { expiresAt: number };
  NOT_STARTED: OfAttempt;
  RESULT: OfAttempt & { omitted?: true };
  OBSERVATION: { call: string; attempt?: number; omitted?: true };
  FAILURE: OfAttempt;
  UNKNOWN: OfAttempt;
  RESOLUTION: OfAttempt & {
    status: "applied" | "not-applied" | "abandoned";
    actor: string;
    lookedUpAt: number;
    final?: true;
    omitted?: true;
  };

  UNDO_REQUESTED: { request: string; actor: string; calls?: readonly string[] };
  UNDO: { call: string; of: string };
  UNDO_KEPT: { call: string };
  UNDO_STOPPED: { call: string; request: string };
  UNDO_FINISHED: { request: string };

  KEY_REPLAY: { call: string; holderRun: string; holderCall: string; omitted?: true };
  KEY_CONFLICT: { call: string; holderRun: string; holderCall: string };
  KEY_ABANDONED: { call: string; holderRun: string; holderCall: string };
  KEY_CLAIM: { holderRun: string; holderCall: string; seal: string };
  KEY_OUTCOME: { holderRun: string; holderCall: string; outcome: "succeeded" | "abandoned" | "no-effect" };

  RESERVATION: OfReservation & { amount: number; limit: number; until: number; position: number };
  RELEASE: OfReservation;
}

/** The kinds of node in a stream. */
export type NodeKind = keyof NodeFields;

/** What a node says, apart from its payload. */
export type NodeFacts<Kind extends NodeKind = NodeKind> = { [K in Kind]: { kind: K } & NodeFields[K] }[Kind];

/** A node that someone would like to append. `decide` says whether it may be. */
export type Command<Kind extends NodeKind = NodeKind> = NodeFacts<Kind> & { payload?: Payload | undefined };

export type Node<Kind extends NodeKind = NodeKind> = Command<Kind> & { at: number };
