import type { Journal } from "@onceward/core/adapter";
import { IndexLog, IndexReplaced, MAX_LOST_RACES } from "./index-log.ts";
import { decodeRecord, encodeRecord, INDEX_STREAM, isUnreadable } from "./record.ts";

/** Pruning keeps a record 0, so this takes the place of whatever was there. */
const dropBefore = (journal: Journal, position: number) =>
  journal.prune(INDEX_STREAM, position, encodeRecord({ parts: [] }));

/** Copies what still counts to the end of the index, and drops all before it. Safe to interrupt, and to race. */
export async function compact(journal: Journal): Promise<void> {
  const log = new IndexLog(journal, undefined);
  await log.catchUp();
  if (!log.needsCompacting) return;
  const { next: end, cursor } = log;
  const copied = new Set<string>();
  for await (const { position, record } of journal.read(INDEX_STREAM, 0)) {
    if (position >= end) break;
    for (const part of decodeRecord(record).parts) {
      const { tenant, runId, length, staleAt, head } = part.run;
      const id = JSON.stringify([tenant, runId, length, staleAt, head, part.offset]);
      if (log.catalog.needs(part) && copied.size < copied.add(id).size) await log.write(part);
    }
  }
  await log.flush(cursor ?? "");
  await dropBefore(journal, end);
}

/** Whether the index has a record at or after this position, readable or not. */
export async function reaches(journal: Journal, position: number): Promise<boolean> {
  try {
    for await (const _ of journal.read(INDEX_STREAM, position)) return true;
    return false;
  } catch (error) {
    if (isUnreadable(error)) return true;
    throw error;
  }
}

/** The first free position of the index, found without understanding any of its records. */
async function endOfIndex(journal: Journal): Promise<number> {
  let [taken, free] = [-1, 0];
  while (await reaches(journal, free)) [taken, free] = [free, 2 * free + 1];
  while (free - taken > 1) {
    const middle = Math.floor((taken + free) / 2);
    if (await reaches(journal, middle)) taken = middle;
    else free = middle;
  }
  return free;
}

/** Empties the index, even one that is damaged or under a key that is gone. */
export async function reset(journal: Journal): Promise<void> {
  const end = await endOfIndex(journal);
  if (end === 0) return;
  const record = encodeRecord({ reset: true, parts: [] });
  for (let position = end; position < end + MAX_LOST_RACES; position++) {
    if ((await journal.append(INDEX_STREAM, position, record, false)) === "appended")
      return dropBefore(journal, position);
  }
  throw new IndexReplaced();
}
