import type { ConcurrencyGate } from "./gate.ts";

/** The largest record that core appends, in UTF-8 bytes. */
export const MAX_RECORD_BYTES = 256 * 1024;

/** A record and its place in its stream. Positions count from 0. */
export interface JournalEntry {
  position: number;
  record: string;
}

/** Which streams to list. */
export interface ListQuery {
  /** Matched as literal text against the start of the name. */
  prefix: string;
  /** Only streams whose last record was appended as open, and perhaps a few that no longer are. */
  open?: boolean;
  /** From the page before, of the same query. */
  cursor?: string;
  /** The most names on a page. Default 100. */
  limit?: number;
}

/** One page of stream names, in no promised order. It may be short or empty: the last page is the one with no cursor. */
export interface ListPage {
  streams: string[];
  cursor?: string;
}

/** One page of the streams that have grown. */
export interface ChangesPage {
  /** `length` is one more than the highest position that the stream is known to have. */
  streams: { stream: string; length: number }[];
  /** Leads to the next page or, from the last page, to what is appended later. It may be kept for any time. */
  cursor: string;
  more: boolean;
}

/**
 * Named append-only streams of opaque records. Names (up to 900 UTF-8 bytes) and records are any well-formed text.
 *
 * A method that fails rejects with an `OncewardError`: `store-unavailable` if trying again may help, else
 * `store-misconfigured`, `store-full`, `journal-corrupt` or `format-too-new`. Any other error counts as
 * `store-unavailable`. A rejected append may have landed, or may land later; core sorts that out.
 */
export interface Journal {
  /**
   * Stores the record at this position if it is free, atomically. Answers "appended" only once the record is durable,
   * and "taken" if any record is there, even this same one. `open` says whether the stream needs attention, and is
   * stored with the record. Core never skips a position; a store that can see a gap rejects with `journal-corrupt`.
   *
   * `after` is how the record before this position begins, as far as the writer knows. If the position is free and that
   * record begins otherwise, the store has gone back in time, and one that can see this rejects with `journal-corrupt`.
   */
  append(
    stream: string,
    position: number,
    record: string,
    open: boolean,
    after?: string,
  ): Promise<"appended" | "taken">;
  /** The records at `from` and after, in order. Strongly consistent, paged underneath; the caller may stop early. */
  read(stream: string, from: number): AsyncIterable<JournalEntry>;
  /** Paged and eventually complete. Names each stream once. */
  list(query: ListQuery): Promise<ListPage>;
  /**
   * Replaces record 0 with the tombstone, and only then drops the records above 0 and below `last`, which may lie past
   * the end. Later records keep their positions. Safe to repeat, and does nothing to a stream that does not exist.
   */
  prune(stream: string, last: number, tombstone: string): Promise<void>;
  /**
   * Lets search keep an index; without it, each search reads every run. Names every stream under the prefix that was
   * appended to since the cursor, and may name more, or one twice. With no cursor, or one that it cannot trust, as after
   * a restore, it names them all. A store that has this must answer "taken" for a position that it has pruned.
   */
  changes?(query: { prefix: string; cursor?: string }): Promise<ChangesPage>;
}

/** Where a runtime keeps its state. The journal and the gate may come from different adapters. */
export interface Store {
  journal: Journal;
  gate: ConcurrencyGate;
  /** Frees what the store opened itself. A client that the caller passed in stays open. Safe to repeat. */
  close(): Promise<void>;
}

/** The result of one of a store's checks on itself. */
export interface Finding {
  /** What was checked, such as "reachability", "schema", "durability" or "eviction". */
  check: string;
  status: "ok" | "warning" | "error";
  /** What was found and, unless it is fine, what to do about it. */
  message: string;
}

/** A store that can check its own set-up, for `onceward doctor` or a readiness probe. */
export interface DiagnosableStore extends Store {
  /** Changes nothing, and reports a problem as a finding instead of rejecting. */
  diagnose(): Promise<Finding[]>;
}
