import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { OncewardError } from "@onceward/core";
import { type Database, loadDriver } from "./driver.ts";
import { createSchema, hasSchema } from "./schema.ts";

/** `FULL` syncs the log at every commit. `NORMAL` may lose the last commits to a power cut, and damages nothing. */
export type Synchronous = "FULL" | "NORMAL";

const MAX_IDLE_WAL_BYTES = 64 * 1024 * 1024;

const noStoreAt = (path: string) =>
  new OncewardError("store-misconfigured", `There is no Onceward store at ${path}. Check the path.`);

/** Made here because SQLite would let everyone read it. Its -wal and -shm files take the same permissions. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Never opens a file that exists: closing it would drop the locks of every connection in this process.
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

function requireWritableFile(path: string): void {
  if (!statSync(path).isFile()) {
    throw new OncewardError("store-misconfigured", `${path} is not a file. Name one, such as agent.db.`);
  }
  // SQLite would open it read-only, and fail at the first call instead.
  accessSync(path, constants.R_OK | constants.W_OK);
}

function useWal(database: Database, path: string): void {
  if (database.prepare<{ journal_mode: string }>("PRAGMA journal_mode = WAL").get()?.journal_mode === "wal") return;
  throw new OncewardError("store-misconfigured", `${path} cannot use a write-ahead log. Put it on a local disk.`);
}

/**
 * Where a running process's log was removed, this one has made an empty log, and shares an index of the old one. A
 * checkpoint fails on that, before anything is written by it. On a log that is truly empty it does nothing.
 */
function requireWholeLog(database: Database, path: string): void {
  if (statSync(`${realpathSync(path)}-wal`).size === 0) database.exec("PRAGMA wal_checkpoint(PASSIVE)");
}

/** Opens the store's file, or with `create` makes it. Fails at once when the database is busy, and is safe to repeat. */
export function openDatabase(path: string, create: boolean, synchronous: Synchronous): Database {
  const Driver = loadDriver();
  if (create && !existsSync(path)) createPrivately(path);
  if (!statSync(path, { throwIfNoEntry: false })) throw noStoreAt(path);
  requireWritableFile(path);
  const database = new Driver(path);
  try {
    // On macOS only fullfsync reaches the disk. secure_delete overwrites what pruning drops.
    database.exec(`
      PRAGMA busy_timeout = 0;
      PRAGMA synchronous = ${synchronous};
      PRAGMA fullfsync = ON;
      PRAGMA secure_delete = ON;
      PRAGMA journal_size_limit = ${MAX_IDLE_WAL_BYTES};
    `);
    if (!hasSchema(database, path) && !create) throw noStoreAt(path);
    useWal(database, path);
    // Read again, as a file that has only now been switched to WAL opens its log at the next read.
    if (!hasSchema(database, path)) createSchema(database, path);
    requireWholeLog(database, path);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
