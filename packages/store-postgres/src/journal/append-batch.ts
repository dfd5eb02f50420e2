import { OncewardError } from "@onceward/core";
import type { Row } from "../connection.ts";
import type { Database } from "../database.ts";
import { sqlState } from "../postgres-error.ts";
import { ANSWERS } from "../schema/journal-sql.ts";
import { bytes, bytesArray } from "../sql-text.ts";
import type { Append, PendingAppend } from "./append-queue.ts";

/** A lock that timed out, and a deadlock: the fault of one row, which fails its whole batch. */
const BLOCKED = ["55P03", "40P01"];

/** Every worker takes its row locks in this order. */
function byPlace(one: Append, other: Append): number {
  if (one.stream === other.stream) return one.position - other.position;
  return one.stream < other.stream ? -1 : 1;
}

/** Appends in one round trip and one commit, and answers each append. */
export async function appendBatch(database: Database, batch: PendingAppend[]): Promise<void> {
  batch.sort(byPlace);
  try {
    const [row] = await send(database, batch);
    for (const [index, append] of batch.entries()) answer(append, row?.[0]?.[index]);
  } catch (error) {
    if (batch.length === 1 || !BLOCKED.includes(sqlState((error as Error).cause) ?? "")) throw error;
    await Promise.all(batch.map((append) => appendBatch(database, [append]).catch(append.reject)));
  }
}

function send({ schema, query }: Database, batch: Append[]): Promise<Row[]> {
  const [first] = batch;
  if (first && batch.length === 1) {
    const { stream, position, record, open, after } = first;
    const values = [bytes(stream), position, bytes(record), open, after === undefined ? null : bytes(after)];
    return query(`SELECT ${schema}.append($1, $2, $3, $4, $5)`, values);
  }
  return query(`SELECT ${schema}.append_batch($1, $2, $3, $4, $5)`, [
    bytesArray(batch.map(({ stream }) => stream)),
    `{${batch.map(({ position }) => position)}}`,
    bytesArray(batch.map(({ record }) => record)),
    `{${batch.map(({ open }) => open)}}`,
    bytesArray(batch.map(({ after }) => after)),
  ]);
}

function answer({ stream, position, resolve, reject }: PendingAppend, letter: string | undefined): void {
  if (letter === ANSWERS.appended) resolve("appended");
  else if (letter === ANSWERS.taken) resolve("taken");
  else {
    const problem = letter === ANSWERS.gap ? "is missing" : "is not the one that this worker saw";
    reject(
      new OncewardError(
        "journal-corrupt",
        `Record ${position - 1} of ${JSON.stringify(stream)} ${problem}. ` +
          "Check whether PostgreSQL was restored from a backup, or failed over to a replica that lagged.",
      ),
    );
  }
}
