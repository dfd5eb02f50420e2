import { existsSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { OncewardError } from "@onceward/core";

const CAUSE =
  "Someone removed it, or the process that had the store open also opened or copied its files, which drops " +
  "SQLite's locks and lets the next program that closes the store remove the log.";

const inodeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.ino;

/** Left beside the store, because no other process can see that a log was lost once a new one has been made. */
const noteFor = (path: string) => `${realpathSync(path)}-log-lost.txt`;

/**
 * Gives a check that throws once a path no longer leads to the file that SQLite has open, and would go on using unseen.
 * Call it after the connection's first read, which opens the log.
 */
export function pinFiles(path: string): () => void {
  // SQLite keeps the log beside a link's target.
  const logs = ["-wal", "-shm"].map((suffix) => realpathSync(path) + suffix);
  const pins = [path, ...logs].map((file) => ({ file, inode: statSync(file).ino }));
  let refusal: string | undefined;

  return () => {
    const lost = refusal ? undefined : pins.find(({ file, inode }) => inodeOf(file) !== inode)?.file;
    if (lost) {
      const problem = `${lost} was deleted or replaced while open, so new records would be lost.`;
      refusal = lost === path ? problem : `${problem} ${CAUSE}`;
      if (lost !== path) leaveNote(path, lost);
    }
    if (refusal) throw new OncewardError("store-misconfigured", `${refusal} Restart this process.`);
  };
}

function leaveNote(path: string, lost: string): void {
  try {
    const text = `At ${new Date().toISOString()}, process ${process.pid} found that ${lost} was gone. ${CAUSE}\n`;
    writeFileSync(noteFor(path), text, { mode: 0o600 });
  } catch {
    // The refusal itself says the same.
  }
}

/** What to tell an operator, if any process has found its log gone. */
export function lostLogReport(path: string): string | undefined {
  const note = noteFor(path);
  if (!existsSync(note)) return undefined;
  return (
    `At ${statSync(note).mtime.toISOString()} a process found ${path}-wal or -shm gone, and refused all work from ` +
    `then on. ${CAUSE} Restart every process that uses the store, compare its last calls with your providers, and ` +
    `delete ${note}. Back up with VACUUM INTO.`
  );
}
