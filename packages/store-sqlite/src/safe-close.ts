import { type Database, openReadOnly } from "./driver.ts";
import { type PinnedFiles, pinFiles } from "./pinned-files.ts";

/** A connection's hold on its files. Keep it for as long as the connection is used: it closes once it is collected. */
export interface OpenFiles {
  /** Throws if the file or its log was deleted or replaced. */
  requireSame(): void;
  close(): void;
}

interface Opened {
  database: Database;
  path: string;
  pins: PinnedFiles;
}

const unclosed = new Set<Opened>();

// A driver closes what is dropped, or still open at exit, and would do it without the care below.
const closeWhenCollected = new FinalizationRegistry((opened: Opened) => quietly(() => close(opened)));

function closeStaleAtExit(): void {
  for (const opened of unclosed) quietly(() => opened.pins.logIsLost() && close(opened));
}

function quietly(work: () => unknown): void {
  try {
    work();
  } catch {
    // Nobody is there to be told.
  }
}

/**
 * The last connection to close copies the log that it knows into the file, and deletes whatever log has that name. A
 * read-only one does neither, so where the log may hold another process's records, one of those is made the last.
 */
function close(opened: Opened): void {
  if (!unclosed.has(opened)) return;
  const { database, path, pins } = opened;
  const spareLog = pins.logIsLost() && pins.hasLogOnDisk();
  if (spareLog) pins.noteLoss();
  const reader = spareLog ? openReader(path) : undefined;
  database.close();
  reader?.close();
  unclosed.delete(opened);
  if (unclosed.size === 0) process.off("exit", closeStaleAtExit);
}

function openReader(path: string): Database {
  const reader = openReadOnly(path);
  try {
    reader.exec("PRAGMA schema_version");
  } catch {
    // The read may fail on this process's old index of the log, but only after taking the lock that it is here for.
  }
  return reader;
}

function pinOrClose(database: Database, path: string): PinnedFiles {
  try {
    return pinFiles(path);
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Pins a connection's files, and sees that its closing, however that comes about, deletes no other process's log. */
export function holdFiles(database: Database, path: string): OpenFiles {
  const opened = { database, path, pins: pinOrClose(database, path) };
  if (unclosed.size === 0) process.on("exit", closeStaleAtExit);
  unclosed.add(opened);
  const files = { requireSame: opened.pins.requireSame, close: () => close(opened) };
  closeWhenCollected.register(files, opened);
  return files;
}

/** Throws if this process has the file open with a lost log. A new connection would share its index of that log. */
export function requireNoStaleConnection(path: string): void {
  for (const { pins } of unclosed) if (pins.isAt(path) && pins.logIsLost()) pins.requireSame();
}
