import { type ErrorCode, isOncewardError, OncewardError } from "@onceward/core";
import { messageOf } from "@onceward/core/adapter";

/** The SQLSTATEs that Onceward's own functions raise. */
export const RAISED = { notReadCommitted: "OW001", replica: "OW002", fenced: "OW003", foreignCommit: "OW004" };

type Diagnosis = [code: ErrorCode, problem: string, remedy: string];

const OUTAGE: Diagnosis = ["store-unavailable", "failed", "Check that it is up and reachable, then try again."];
const REFUSED: Diagnosis = ["store-misconfigured", "refused the connection", "Check the user, password and database."];
const ALTERED: Diagnosis = ["store-misconfigured", "refused a statement", "Compare its tables with schemaSql()."];
const DAMAGED: Diagnosis = ["journal-corrupt", "is damaged", "Stop its writers and keep a copy before any repair."];
// A failover leaves connections to the old primary behind, and new ones reach the new primary.
const READ_ONLY: Diagnosis = ["store-unavailable", "is read-only", "Connect to the primary, or wait for its failover."];

/** By SQLSTATE, or by its first two characters, which are its class. */
const DIAGNOSES: Record<string, Diagnosis> = {
  "25006": READ_ONLY,
  [RAISED.replica]: READ_ONLY,
  "28": REFUSED,
  "3D": REFUSED,
  "3F": ALTERED,
  "23": ALTERED,
  "42": ALTERED,
  "42501": ["store-misconfigured", "denied access", "As the owner, run schemaSql({ grantTo }) or its GRANT lines."],
  "42P07": ["store-misconfigured", "has another table of that name", "Give Onceward a schema of its own."],
  "53100": ["store-full", "has no room to grow", "Free disk space; what is recorded is intact."],
  "53300": ["store-unavailable", "has too many connections", "Lower the pools' `max`, or put PgBouncer in front."],
  "55P03": ["store-unavailable", "kept a row locked", "Look for a session that holds a transaction open."],
  XX001: DAMAGED,
  XX002: DAMAGED,
};

/** The code that the server gave, or nothing for an error that is not the server's. */
export function sqlState(thrown: unknown): string | undefined {
  const { code, severity } = Object(thrown);
  return severity === undefined ? undefined : code;
}

/** Gives what `pg` threw a code, and a message that names the cause. */
export function storeError(thrown: unknown): OncewardError {
  if (isOncewardError(thrown)) return thrown;
  const state = sqlState(thrown) ?? "";
  const [code, problem, remedy] = DIAGNOSES[state] ?? DIAGNOSES[state.slice(0, 2)] ?? OUTAGE;
  // A host with several addresses fails with an AggregateError, whose own message is empty.
  const detail = (thrown instanceof AggregateError ? thrown.errors : [thrown]).map(messageOf).join("; ");
  return new OncewardError(code, `PostgreSQL ${problem} (${detail}). ${remedy}`, { cause: thrown });
}
