import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import { Catalog } from "../catalog.ts";
import { type Part, sizeOf } from "../entry.ts";
import { decodeRecord, encodeRecord, INDEX_STREAM, type IndexRecord, nonceOf, RECORD_BUDGET } from "./record.ts";

export const MAX_LOST_RACES = 200;
/** What a record costs a reader beside its parts, as a size. It keeps small records from piling up. */
const RECORD_WEIGHT = 16 * 1024;
const TOLERATED_WASTE = 2 * 1024 * 1024;

/** Another process has dropped records that a writer counted on. The work starts again from the index as it is now. */
export class IndexReplaced extends OncewardError {
  constructor() {
    super("store-unavailable", "Other processes keep rewriting the search index. Try again.");
  }
}

/**
 * The index, as far as it has been read. It is a stream in the store itself, so it is encrypted, backed up and restored
 * with the runs, and every process shares it. A writer appends only at the end that it has read, so a cursor that it
 * saves never vouches for readings that are gone.
 */
export class IndexLog {
  readonly journal: Journal;
  readonly text: string | undefined;
  catalog: Catalog;
  cursor: string | undefined;
  /** The first position that has not been read. */
  next = 0;
  #lastNonce: string | undefined;
  #size = 0;
  #hasRecordsBeforeReset = false;
  #waiting: Part[] = [];
  #waitingSize = 0;

  constructor(journal: Journal, text: string | undefined) {
    this.journal = journal;
    this.text = text;
    this.catalog = new Catalog(text);
  }

  /** Whether the stream holds text that has been erased, or is mostly out of date. */
  get needsCompacting(): boolean {
    return (
      this.catalog.sawErased || this.#hasRecordsBeforeReset || this.#size > 2 * this.catalog.size + TOLERATED_WASTE
    );
  }

  /** Reads what others have appended. Answers false if it had to forget what it knew. */
  async catchUp(): Promise<boolean> {
    let isUnbroken = true;
    for await (const { position, record } of this.journal.read(INDEX_STREAM, this.next)) {
      const decoded = decodeRecord(record);
      // Whatever still counts is copied to the end before a gap is made.
      if (position !== this.next || decoded.reset) {
        this.#hasRecordsBeforeReset = position === this.next && position > 1;
        [this.catalog, this.cursor, this.#size] = [new Catalog(this.text), undefined, 0];
        [this.#waiting, this.#waitingSize] = [[], 0];
        isUnbroken = false;
      }
      for (const part of decoded.parts) this.catalog.add(part);
      this.#pass(position, record, decoded);
    }
    return isUnbroken;
  }

  /** Writes a part, once there are enough to fill a record. */
  async write(part: Part): Promise<void> {
    const size = sizeOf(part);
    if (this.#waitingSize + size > RECORD_BUDGET) await this.flush();
    this.#waiting.push(part);
    this.#waitingSize += size;
  }

  /** Writes the parts that are waiting, and with them a cursor that they bring the index up to. */
  async flush(cursor?: string): Promise<void> {
    const parts = this.#waiting.splice(0);
    this.#waitingSize = 0;
    if (parts.length > 0 || cursor !== undefined) await this.#append({ cursor, parts });
  }

  async #append(content: IndexRecord): Promise<void> {
    const record = encodeRecord(content);
    for (let races = 0; races < MAX_LOST_RACES; races++) {
      const position = this.next;
      if ((await this.journal.append(INDEX_STREAM, position, record, false, this.#lastNonce)) === "appended") {
        return this.#pass(position, record, content);
      }
      if (!(await this.catchUp())) break;
    }
    throw new IndexReplaced();
  }

  #pass(position: number, record: string, { cursor, parts }: IndexRecord): void {
    this.next = position + 1;
    // Cloned, because a slice would keep its whole record alive.
    this.#lastNonce = structuredClone(nonceOf(record));
    this.cursor = cursor ?? this.cursor;
    this.#size += parts.reduce((sum, part) => sum + sizeOf(part), RECORD_WEIGHT);
  }
}
