import { OncewardError } from "@onceward/core";
import type { PoolClient, QueryConfig, QueryResult } from "pg";
import { RAISED, sqlState } from "../postgres-error.ts";

/** The tags of the statements that can end a transaction or drop its guard. `END` and `ABORT` answer with these too. */
const RISKY_TAGS = ["COMMIT", "ROLLBACK", "PREPARE", "CLOSE"];
const IN_FAILED_TRANSACTION = "25P02";

/** A connection as a tool's body gets it. */
export interface ConfinedClient {
  client: PoolClient;
  /** Refuses later statements, and waits for those that were not awaited. Gives the reason, if it had to stop the body. */
  close(): Promise<unknown>;
}

/**
 * Outside its transaction a statement would commit at once, with no proof. So statements go one at a time, one to a
 * message, and none follows one that has ended the transaction. `isSameTransaction` asks the server.
 */
export function confine(client: PoolClient, isSameTransaction: () => Promise<boolean>): ConfinedClient {
  let stoppedBy: unknown;
  let isClosed = false;
  let queue: Promise<unknown> = Promise.resolve();

  async function checkTransaction(): Promise<void> {
    try {
      if (!(await isSameTransaction())) stoppedBy = endedByBody();
    } catch (thrown) {
      // A failed statement leaves its transaction open, for a savepoint to rescue.
      if (sqlState(thrown) !== IN_FAILED_TRANSACTION) stoppedBy = thrown;
    }
  }

  async function send(config: QueryConfig, values: unknown[] | undefined): Promise<QueryResult> {
    if (stoppedBy) throw stoppedBy;
    let result: QueryResult;
    try {
      result = await client.query({ ...config, queryMode: "extended" } as QueryConfig, values);
    } catch (thrown) {
      // A commit can also fail for a deferred constraint, so any error may have ended the transaction.
      if (sqlState(thrown) === RAISED.foreignCommit) stoppedBy = endedByBody();
      else await checkTransaction();
      throw stoppedBy ?? thrown;
    }
    if (RISKY_TAGS.includes(result.command)) await checkTransaction();
    if (stoppedBy) throw stoppedBy;
    return result;
  }

  function query(statement: string | QueryConfig, values?: unknown[], callback?: unknown): Promise<QueryResult> {
    if (isClosed) return Promise.reject(misuse("used its client after it had ended. Await every statement."));
    if (callback || typeof values === "function" || "submit" in Object(statement) || "callback" in Object(statement)) {
      throw misuse("passed its client a callback, a cursor or a stream. Await client.query(text, values).");
    }
    // A tagged template's object inherits its `text`.
    const config =
      typeof statement === "string"
        ? { text: statement }
        : { ...statement, text: statement.text, values: statement.values };
    const answer = queue.then(() => send(config, values));
    queue = answer.catch(() => {});
    return answer;
  }

  return {
    // A query builder may release its client after each statement.
    client: Object.assign(Object.create(client), { query, release() {} }),
    async close() {
      isClosed = true;
      await queue;
      return stoppedBy;
    },
  };
}

function endedByBody(): OncewardError {
  return misuse(
    "ended its own transaction, so none of its SQL was kept. Leave BEGIN, COMMIT and ROLLBACK to Onceward, and use " +
      "a SAVEPOINT to undo a part.",
  );
}

function misuse(problem: string): OncewardError {
  return new OncewardError("invalid-request", `The body of a transactional tool ${problem}`);
}
