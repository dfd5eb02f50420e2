import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { type ErrorCode, isOncewardError, OncewardError } from "@onceward/core";

type Diagnosis = [code: ErrorCode, problem: string, remedy: string];

const BUSY: Diagnosis = ["store-unavailable", "stayed locked", "Look for a program that holds a transaction open."];
const FULL: Diagnosis = ["store-full", "has no room to grow", "Free disk space; what is recorded is intact."];
const DAMAGED: Diagnosis = ["journal-corrupt", "is damaged", "Stop its writers and keep a copy before any repair."];
const NOT_SQLITE: Diagnosis = ["journal-corrupt", "is not a database, or its header is damaged", "Check the path."];
const UNUSABLE: Diagnosis = [
  "store-misconfigured",
  "cannot be opened for writing",
  "Check the path, and that this user may write the file and its folder.",
];
const ALTERED: Diagnosis = ["store-misconfigured", "refused a statement", "Undo any change made to its schema."];
const LOG_GONE: Diagnosis = [
  "store-misconfigured",
  "lacks part of its write-ahead log",
  "Its -wal file was removed or cut while a process had the store open. Stop that process cleanly, which saves what it " +
    "has recorded, and then run `onceward doctor`.",
];
const FAILED: Diagnosis = ["store-unavailable", "failed", "Check its disk and any quota, then try again."];

const IOERR_SHORT_READ = 522;

/** SQLite's primary result codes. node:sqlite reports the number, and better-sqlite3 the name. */
const RESULTS: [number: number, name: string, Diagnosis][] = [
  [1, "ERROR", ALTERED],
  [3, "PERM", UNUSABLE],
  [5, "BUSY", BUSY],
  [8, "READONLY", UNUSABLE],
  [11, "CORRUPT", DAMAGED],
  [13, "FULL", FULL],
  [14, "CANTOPEN", UNUSABLE],
  [15, "PROTOCOL", BUSY],
  [19, "CONSTRAINT", ALTERED],
  [26, "NOTADB", NOT_SQLITE],
];

function diagnosisOf(thrown: unknown): Diagnosis {
  const { code, errcode, syscall } = thrown as NodeJS.ErrnoException & { errcode?: number };
  if (syscall) return code === "ENOSPC" ? FULL : UNUSABLE;
  if (errcode === IOERR_SHORT_READ || code === "SQLITE_IOERR_SHORT_READ") return LOG_GONE;
  const primary = errcode === undefined ? code?.split("_")[1] : errcode & 0xff;
  return RESULTS.find(([number, name]) => primary === number || primary === name)?.[2] ?? FAILED;
}

function diskIsFull(path: string): boolean {
  try {
    return statfsSync(dirname(path)).bavail === 0;
  } catch {
    return false;
  }
}

/** Whether another connection was in the way, so that the same work may be tried again. */
export function isBusy(thrown: unknown): boolean {
  return diagnosisOf(thrown) === BUSY;
}

/** Gives what a driver or the file system threw a code, and a message that names the file and the cause. */
export function storeError(thrown: unknown, path: string): OncewardError {
  if (isOncewardError(thrown)) return thrown;
  const diagnosis = diagnosisOf(thrown);
  // With no room for the WAL index, SQLite reports a plain I/O error.
  const [code, problem, remedy] = diagnosis === FAILED && diskIsFull(path) ? FULL : diagnosis;
  const message = `The SQLite store ${path} ${problem} (${(thrown as Error).message}). ${remedy}`;
  return new OncewardError(code, message, { cause: thrown });
}
