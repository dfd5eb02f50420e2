import type { HistoryEntry } from "@onceward/core/audit";

// A record, so that this stops compiling when core gains a kind. That kind then needs a new fixture.
const KINDS: Record<HistoryEntry["kind"], true> = {
  APPROVAL: true,
  APPROVAL_EXPIRED: true,
  APPROVAL_VOIDED: true,
  CANCELLATION: true,
  CLOSED: true,
  DECISION_SEAL: true,
  DUPLICATE: true,
  FAILURE: true,
  HEARTBEAT: true,
  KEY_ABANDONED: true,
  KEY_CLAIM: true,
  KEY_CONFLICT: true,
  KEY_OUTCOME: true,
  KEY_REPLAY: true,
  NOT_STARTED: true,
  OBSERVATION: true,
  OPENED: true,
  POLICY_DECISION: true,
  PRUNED: true,
  RESOLUTION: true,
  RESULT: true,
  REVISION: true,
  START: true,
  STEP: true,
  UNKNOWN: true,
};

export const NODE_KINDS = Object.keys(KINDS).sort();
