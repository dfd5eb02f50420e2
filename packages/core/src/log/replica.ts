import { isOncewardError, OncewardError } from "../errors/onceward-error.ts";
import type { ChainEnd, Link } from "../format/chain.ts";
import { decodeRecord } from "../format/record.ts";
import { corrupt } from "../format/validate-node.ts";
import type { Journal } from "../ports/journal.ts";
import type { Draft, Fold } from "./draft.ts";

/** A stream's fold as far as it has been read or written here. Holds only what the journal has confirmed. */
export class Replica<State> {
  readonly stream: string;
  readonly fold: Fold<State>;
  state: State;
  cursor: Cursor = BEGINNING;
  #nodeBytes = 0;

  constructor(stream: string, fold: Fold<State>) {
    this.stream = stream;
    this.fold = fold;
    this.state = fold.initial;
  }

  /** Roughly how much memory it takes. */
  get bytes(): number {
    return this.#nodeBytes + (this.cursor.lastRecord?.length ?? 0);
  }

  /** Takes on a draft that is now in the journal as `record`. */
  adopt(draft: Draft<State>, record: string): void {
    this.state = draft.state;
    this.cursor = { next: this.cursor.next + 1, end: { head: draft.head }, lastRecord: record };
    for (const { line } of draft.links) this.#nodeBytes += line.length;
  }

  /** Reads and folds what others have appended. `visit` sees each new record. */
  async catchUp(journal: Journal, visit?: (links: Link[], record: string | undefined) => void): Promise<void> {
    try {
      await this.#follow(journal, visit);
    } catch (error) {
      // Records also vanish when a run is pruned.
      if (!isOncewardError(error, "journal-corrupt") || !(await this.#isPruned(journal))) throw error;
      this.state = this.fold.initial;
      this.cursor = BEGINNING;
      this.#nodeBytes = 0;
      await this.#follow(journal, visit);
    }
  }

  async #follow(journal: Journal, visit?: (links: Link[], record: string | undefined) => void): Promise<void> {
    for await (const { links, cursor } of readChain(journal, this.stream, this.cursor)) {
      this.state = located(this.stream, this.cursor.next, () =>
        links.reduce((state, { node, hash }) => this.fold.evolve(state, node, hash), this.state),
      );
      this.cursor = cursor;
      for (const { line } of links) this.#nodeBytes += line.length;
      visit?.(links, cursor.lastRecord);
    }
  }

  async #isPruned(journal: Journal): Promise<boolean> {
    for await (const { cursor } of readChain(journal, this.stream, BEGINNING))
      return cursor.end.afterTombstone === true;
    return false;
  }
}

/** How much of a stream is known. */
export interface Cursor {
  /** The first position that is not. */
  next: number;
  end: ChainEnd;
  lastRecord: string | undefined;
}

export const BEGINNING: Cursor = { next: 0, end: { head: null }, lastRecord: undefined };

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
      const decoded = decodeRecord(record, cursor.end, position);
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
function located<T>(stream: string, position: number, work: () => T): T {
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
