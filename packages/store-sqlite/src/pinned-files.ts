import { existsSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { OncewardError } from "@onceward/core";

const CAUSE =
  "Someone removed it, or the process that had the store open also opened or copied its files, which drops " +
  "SQLite's locks and lets the next program that closes the store remove the log.";

const inodeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.ino;

/** Left beside the store, because no other process can see that a log was lost once a new one has been made. */
const noteFor = (path: string) => `${realpathSync(path)}-log-lost.txt`;

/** The files that a connection has open, and would go on using unseen if their paths led elsewhere. */
export interface PinnedFiles {
  /** Throws if the file or its log was deleted or replaced. */
  requireSame(): void;
  /** Whether the file is still there, and its `-wal` or `-shm` is not. */
  logIsLost(): boolean;
  /** Whether a log that is not empty, this one or a newer, has the log's name. */
  hasLogOnDisk(): boolean;
  /** Leaves the note for `doctor`, once, and gives the file that is gone. */
  noteLoss(): string | undefined;
  isAt(path: string): boolean;
}

/** Call it after the connection's first read, which opens the log. */
export function pinFiles(path: string): PinnedFiles {
  // SQLite keeps the log beside a link's target.
  const target = realpathSync(path);
  const { dev, ino } = statSync(path);
  const pins = [path, `${target}-wal`, `${target}-shm`].map((file) => ({ file, inode: statSync(file).ino }));
  let lost: string | undefined;

  const findLost = () => pins.find(({ file, inode }) => inodeOf(file) !== inode)?.file;

  function noteLoss(): string | undefined {
    if (lost) return lost;
    lost = findLost();
    if (lost && lost !== path) leaveNote(path, lost);
    return lost;
  }

  function isAt(file: string): boolean {
    const found = statSync(file, { throwIfNoEntry: false });
    return found?.dev === dev && found.ino === ino;
  }

  return {
    requireSame() {
      if (!noteLoss()) return;
      const problem = `${lost} was deleted or replaced while open, so new records would be lost.`;
      const refusal = lost === path ? problem : `${problem} ${CAUSE}`;
      throw new OncewardError("store-misconfigured", `${refusal} Restart this process.`);
    },
    logIsLost: () => isAt(path) && findLost() !== undefined,
    hasLogOnDisk: () => Boolean(statSync(`${target}-wal`, { throwIfNoEntry: false })?.size),
    noteLoss,
    isAt,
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
