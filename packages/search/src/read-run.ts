import {
  type ErrorCode,
  inspect,
  isOncewardError,
  openTrajectory,
  type Receipt,
  type RunRef,
  type Runtime,
} from "@onceward/core";
import { readCalls } from "@onceward/core/adapter";
import { type CallRow, NEVER, type Part, type RunEntry, sizeOfRow, TOO_LONG } from "./entry.ts";
import { textOf } from "./text.ts";

export const RUNS_AT_ONCE = 16;

const MAX_TEXT_BYTES = 64 * 1024;
const MAX_PART_BYTES = 64 * 1024;
const OF_ONE_RUN: ErrorCode[] = ["journal-corrupt", "decryption-failed", "format-too-new", "limit-exceeded"];

/** A run that a search had to leave out. */
export interface UnreadableRun extends RunRef {
  error: { code: ErrorCode; message: string };
}

export interface Reading {
  parts: [Part, ...Part[]];
  failure?: UnreadableRun;
}

/** A damaged run must not hide the others, so it is reported in its place. Any other failure is thrown again. */
export function asUnreadable({ tenant, runId }: RunRef, error: unknown): UnreadableRun {
  if (!isOncewardError(error) || !OF_ONE_RUN.includes(error.code)) throw error;
  return { tenant, runId, error: { code: error.code, message: error.message } };
}

/** Reads a run that is known to have at least `length` records. */
export async function readRun(runtime: Runtime, ref: RunRef, length: number, withText: boolean): Promise<Reading> {
  const { tenant, runId } = ref;
  try {
    const trajectory = openTrajectory(runtime, runId, { tenant });
    const texts: (Buffer | undefined)[] = [];
    const keep = (text: Buffer) => texts.push(text.length > MAX_TEXT_BYTES ? undefined : text);
    const inspection = await (withText ? readCalls(trajectory, (call) => keep(textOf(call))) : inspect(trajectory));
    const { status, pruned, head, updatedAt = 0 } = inspection;
    const receipts = pruned ? [] : inspection.receipts;
    const run: RunEntry = {
      tenant,
      runId,
      length,
      staleAt: receipts.reduce((earliest, receipt) => Math.min(earliest, staleAt(receipt)), NEVER),
      head: "",
      status,
      pruned,
      updatedAt,
      calls: receipts.length,
      duplicates: receipts.reduce((sum, call) => sum + call.duplicates.length + (call.duplicateOf ? 1 : 0), 0),
    };
    const parts = partsOf(run, receipts, texts);
    if (parts.length > 1) run.head = head?.slice(0, 8) ?? "";
    return { parts };
  } catch (error) {
    const nothing = { staleAt: 0, head: "", pruned: false, updatedAt: 0, calls: 0, duplicates: 0 };
    const run: RunEntry = { tenant, runId, length, status: "UNREADABLE", ...nothing };
    return { parts: partsOf(run, [], []), failure: asUnreadable(ref, error) };
  }
}

function staleAt({ status, attempts, approval }: Receipt): number {
  if (status === "running") return attempts.at(-1)?.leaseExpiresAt ?? 0;
  return status === "awaiting-approval" || status === "approved" ? (approval?.expiresAt ?? 0) : NEVER;
}

function partsOf(run: RunEntry, receipts: Receipt[], texts: (Buffer | undefined)[]): Reading["parts"] {
  const partAt = (offset: number, rows: CallRow[] = []): Part => ({
    run,
    offset,
    rows,
    text: () => Buffer.concat(texts.slice(offset, offset + rows.length).filter((text) => text !== undefined)),
  });
  let part = partAt(0);
  let size = 0;
  const parts: Reading["parts"] = [part];
  for (const [index, { tool, status, sealedAt, principal = null }] of receipts.entries()) {
    const row: CallRow = [tool, status, sealedAt, principal, texts[index]?.length ?? TOO_LONG];
    if (size > 0 && size + sizeOfRow(row) > MAX_PART_BYTES) {
      [part, size] = [partAt(index), 0];
      parts.push(part);
    }
    part.rows.push(row);
    size += sizeOfRow(row);
  }
  return parts;
}
