import { randomUUID } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { isOncewardError, OncewardError } from "@onceward/core";
import { type CallRow, keptBytes, NEVER, type Part, type RunEntry } from "../entry.ts";

/** A later format takes another name, so that two releases each keep their own index. */
export const INDEX_STREAM = "search/1";

/** The size of a record's parts, at most. Base64 and then encryption each add a third, within the store's 256 KiB. */
export const RECORD_BUDGET = 128 * 1024;

/** One record of the index: a nonce, its marks, its parts and their text, a line each. */
export interface IndexRecord {
  /** Every change up to this cursor of the journal's is in this record or an earlier one. */
  cursor?: string;
  /** No earlier record counts. */
  reset?: true;
  parts: Part[];
}

type StoredPart = [
  tenant: string,
  runId: string,
  length: number,
  staleAt: number | null,
  head: string,
  status: RunEntry["status"],
  pruned: boolean,
  updatedAt: number,
  calls: number,
  duplicates: number,
  offset: number,
  rows: CallRow[],
];

const pack = (data: string | Buffer) => deflateRawSync(data).toString("base64");

function unpack(packed: string): Buffer {
  return orDamaged(() => inflateRawSync(Buffer.from(packed, "base64"), { chunkSize: RECORD_BUDGET }));
}

function orDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new OncewardError(
      "journal-corrupt",
      "A record of the search index is damaged, or needs encryption keys. If none are missing, run `onceward index --rebuild`.",
      { cause },
    );
  }
}

/** Whether a failure to read the index lies with its records, and not with the way to the store. */
export function isUnreadable(error: unknown): error is OncewardError {
  return isOncewardError(error, "journal-corrupt") || isOncewardError(error, "decryption-failed");
}

export const nonceOf = (record: string) => record.slice(0, record.indexOf("\n"));

export function encodeRecord({ parts, ...marks }: IndexRecord): string {
  const stored = parts.map(({ run, offset, rows }): StoredPart => {
    const { tenant, runId, length, staleAt, head, status, pruned, updatedAt, calls, duplicates } = run;
    return [
      tenant,
      runId,
      length,
      staleAt === NEVER ? null : staleAt,
      head,
      status,
      pruned,
      updatedAt,
      calls,
      duplicates,
      offset,
      rows,
    ];
  });
  const text = Buffer.concat(parts.map((part) => part.text()));
  return [randomUUID(), JSON.stringify(marks), pack(JSON.stringify(stored)), pack(text)].join("\n");
}

export function decodeRecord(record: string): IndexRecord {
  const [, marks = "", packedParts = "", packedText = ""] = record.split("\n");
  let allText: Buffer | undefined;
  let end = 0;

  function partOf(stored: StoredPart): Part {
    const [tenant, runId, length, staleAt, head, status, pruned, updatedAt, calls, duplicates, offset, rows] = stored;
    const from = end;
    for (const row of rows) end += keptBytes(row);
    const to = end;
    return {
      run: { tenant, runId, length, staleAt: staleAt ?? NEVER, head, status, pruned, updatedAt, calls, duplicates },
      offset,
      rows,
      text() {
        allText ??= unpack(packedText);
        return allText.subarray(from, to);
      },
    };
  }

  return orDamaged(() => ({ ...JSON.parse(marks), parts: JSON.parse(unpack(packedParts).toString()).map(partOf) }));
}
