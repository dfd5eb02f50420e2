import type { CallStatus, RunRef, RunStatus } from "@onceward/core";

/**
 * What a search knows of one call. Reading the index is mostly parsing these, so they have no field names, and no id:
 * a call's place in its run leads to that.
 */
export type CallRow = [
  tool: string,
  status: CallStatus,
  sealedAt: number,
  principal: string | null,
  /** How many bytes of its part's text are this call's, or {@link TOO_LONG}. */
  textBytes: number,
];

/** A text that is not kept. A search reads that call from its run. */
export const TOO_LONG = -1;

/** One reading of a run. */
export interface RunEntry extends RunRef {
  /** The run had at least this many records when it was read. */
  length: number;
  /** When a lease or an approval runs out, which changes a status with no new record. */
  staleAt: number;
  /** Tells apart the parts of two readings of the same length. Empty for a reading in one part. */
  head: string;
  status: RunStatus | "UNREADABLE";
  pruned: boolean;
  updatedAt: number;
  calls: number;
  duplicates: number;
}

export const NEVER = Number.MAX_SAFE_INTEGER;

/** A reading with some of its calls: as many as fit in one record of the index. */
export interface Part {
  run: RunEntry;
  /** The index in the run of the first of these calls. */
  offset: number;
  rows: CallRow[];
  /** The rows' texts, one after another. A function, because most searches need not unpack them. */
  text(): Buffer;
}

const RUN_BYTES = 80;
const ROW_BYTES = 48;

export function sizeOfRow(row: CallRow): number {
  const [tool, , , principal] = row;
  return ROW_BYTES + tool.length + (principal?.length ?? 0) + keptBytes(row);
}

export const keptBytes = (row: CallRow) => Math.max(row[4], 0);

/** About how many bytes a part takes before it is compressed. */
export function sizeOf({ run, rows }: Part): number {
  return rows.reduce((sum, row) => sum + sizeOfRow(row), RUN_BYTES + run.tenant.length + run.runId.length);
}

/** Whether the first reading replaces the second. That does not depend on the order in which they were written. */
export function supersedes(first: RunEntry, second: RunEntry): boolean {
  if (first.pruned !== second.pruned) return first.pruned;
  return first.length === second.length ? first.staleAt > second.staleAt : first.length > second.length;
}

export function isSameReading(first: RunEntry, second: RunEntry): boolean {
  return first.length === second.length && first.staleAt === second.staleAt && first.head === second.head;
}
