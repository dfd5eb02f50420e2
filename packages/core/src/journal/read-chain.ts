import { isOncewardError, OncewardError } from "../errors/onceward-error.ts";
import { type ChainEnd, corrupt, type Link } from "../trajectory/hash-chain.ts";
import type { Journal } from "./journal.ts";
import { decodeRecord } from "./record.ts";

/** How much of a stream is known. */
export interface Cursor {
  /** The first position that is not. */
  next: number;
  end: ChainEnd;
  lastRecord: string | undefined;
}

export const START: Cursor = { next: 0, end: { head: null }, lastRecord: undefined };

/** The records after the cursor, checked against the chain, each with the cursor that follows it. */
export async function* readChain(
  journal: Journal,
  stream: string,
  from: Cursor,
): AsyncGenerator<{ links: Link[]; cursor: Cursor }> {
  let cursor = from;
  // The last known record is read again, to notice a store that has lost it.
  let unconfirmed = from.lastRecord !== undefined && !from.end.afterTombstone;

  for await (const { position, record } of journal.read(stream, unconfirmed ? from.next - 1 : from.next)) {
    if (unconfirmed) {
      if (record !== from.lastRecord) break;
      unconfirmed = false;
      continue;
    }
    // Pruning that was interrupted leaves some of the middle behind.
    if (cursor.end.afterTombstone && position < cursor.next) continue;

    const { links, end } = located(stream, cursor.next, () => {
      if (position !== cursor.next) throw corrupt("the record is missing");
      const decoded = decodeRecord(record, cursor.end);
      const first = decoded.links[0]?.node;
      if (first && "stream" in first && first.stream !== stream) throw corrupt("it belongs to another stream");
      return decoded;
    });
    const first = links[0]?.node;
    cursor = { next: first?.kind === "PRUNED" ? first.last : position + 1, end, lastRecord: record };
    yield { links, cursor };
  }

  if (unconfirmed) throw locate(stream, from.next - 1, corrupt("the store has lost or changed a record that it held"));
  if (cursor.end.afterTombstone) throw locate(stream, cursor.next, corrupt("the closing record is missing"));
}

/** Runs `work`, and adds the place and the remedy to what it finds wrong. */
export function located<T>(stream: string, position: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // The work is pure, so any other error comes from a node that lacks a field.
    throw locate(stream, position, isOncewardError(error) ? error : corrupt("a node is malformed"));
  }
}

function locate(stream: string, position: number, error: unknown): unknown {
  const place = `Record ${position} of ${JSON.stringify(stream)}`;
  if (isOncewardError(error, "format-too-new")) {
    return new OncewardError(error.code, `${place} cannot be read. ${error.message}. Upgrade Onceward.`);
  }
  if (!isOncewardError(error, "journal-corrupt")) return error;
  return new OncewardError(
    error.code,
    `${place} is corrupt: ${error.message}. No tool will start in this run. Restore the store from a backup, or check the run's effects by hand and go on in a new one.`,
  );
}
