import { NotAppliedError, type ToolContext } from "@onceward/core";
import { messageOf } from "@onceward/core/adapter";
import type { Pool, PoolClient } from "pg";
import { type Connection, connect } from "../connection.ts";
import type { Database } from "../database.ts";
import { sqlState, storeError } from "../postgres-error.ts";
import { confine } from "./confined-client.ts";
import { proveSql } from "./proofs.ts";

/** A tool may wait longer for a connection than the journal does, since many can be queued behind each other. */
const CONNECT_TIMEOUT_MS = 30_000;
const GUARD = "onceward_commit_guard";
/** A serialization failure and a deadlock, which another attempt may well get past. */
const CONFLICTS = ["40001", "40P01"];
/** What refuses a commit for good: bad data, a constraint, a failure that the body swallowed, rights, or a trigger. */
const REFUSALS = /^(22|23|25|42|P0)/;

export const ISOLATION_LEVELS = ["read committed", "repeatable read", "serializable"] as const;

export interface TransactionSettings {
  pool: Pool;
  database: Database;
  isolation: (typeof ISOLATION_LEVELS)[number] | undefined;
  idleTimeoutMs: number;
}

/**
 * Runs one attempt: the body and its proof, in one transaction. `NotAppliedError` ends the call as failed. Any other
 * throw leaves it to the reconciler, which finds the proof or clears the way for another attempt.
 */
export async function runTransaction<Result>(
  settings: TransactionSettings,
  context: ToolContext,
  body: (client: PoolClient) => Result | Promise<Result>,
): Promise<Result> {
  const { signal } = context;
  const connection = await borrow(settings, signal);
  // Closing the connection rolls back, and frees the body's locks, without waiting for the body.
  signal.addEventListener("abort", connection.discard);
  try {
    signal.throwIfAborted();
    await connection.query(beginSql(settings));
    const result = await runBody(connection, body);
    signal.throwIfAborted();
    // From here an abort would only hide an answer that is on its way.
    signal.removeEventListener("abort", connection.discard);
    await commit(connection, proveSql(settings.database, context, result));
    connection.release();
    return result;
  } finally {
    signal.removeEventListener("abort", connection.discard);
    connection.discard();
  }
}

async function borrow({ pool, database }: TransactionSettings, signal: AbortSignal): Promise<Connection> {
  try {
    await database.ready();
    return await connect(pool, CONNECT_TIMEOUT_MS);
  } catch (thrown) {
    signal.throwIfAborted();
    throw notApplied(storeError(thrown));
  }
}

/** The cursor fails any commit but ours, which closes it first. */
function beginSql({ database, isolation, idleTimeoutMs }: TransactionSettings): string {
  return `BEGIN${isolation ? ` ISOLATION LEVEL ${isolation}` : ""};
    SET LOCAL idle_in_transaction_session_timeout = ${idleTimeoutMs};
    DECLARE ${GUARD} CURSOR WITH HOLD FOR SELECT ${database.schema}.refuse_commit()`;
}

async function runBody<Result>(connection: Connection, body: (client: PoolClient) => Result | Promise<Result>) {
  const hasGuard = async () =>
    (await connection.query(`SELECT FROM pg_catalog.pg_cursors WHERE name = '${GUARD}'`)).length > 0;
  const confined = confine(connection.client, hasGuard);
  let result: Result;
  try {
    result = await body(confined.client);
  } catch (thrown) {
    throw await afterRollback(connection, (await confined.close()) ?? thrown);
  }
  const stoppedBy = await confined.close();
  if (stoppedBy) throw await afterRollback(connection, stoppedBy);
  return result;
}

/** One message, so that a worker cannot freeze while it holds the proof's row. */
async function commit(connection: Connection, prove: string): Promise<void> {
  try {
    await connection.query(`CLOSE ${GUARD}; ${prove}; COMMIT`);
  } catch (thrown) {
    throw REFUSALS.test(sqlState(thrown) ?? "") ? await afterRollback(connection, thrown) : thrown;
  }
}

/** What to throw for a transaction that was not committed. A conflict or a lost connection deserves another attempt. */
async function afterRollback(connection: Connection, thrown: unknown): Promise<unknown> {
  try {
    await connection.query("ROLLBACK");
  } catch {
    return thrown;
  }
  connection.release();
  // Drizzle wraps the driver's error in one that quotes the query, and not what was wrong with it.
  const { query, cause } = Object(thrown);
  const reason = query && cause ? cause : thrown;
  return CONFLICTS.includes(sqlState(reason) ?? sqlState(cause) ?? "") ? thrown : notApplied(reason);
}

function notApplied(cause: unknown): NotAppliedError {
  return new NotAppliedError(messageOf(cause), { cause });
}
