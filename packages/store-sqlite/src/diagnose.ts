import { statfsSync, statSync } from "node:fs";
import type { Finding } from "@onceward/core/adapter";
import type { Connection } from "./connection.ts";
import { lostLogReport } from "./pinned-files.ts";
import { hasSchema, SCHEMA_VERSION } from "./schema.ts";
import { storeError } from "./sqlite-error.ts";

const MIB = 1024 * 1024;
const LOW_SPACE_BYTES = 64 * MIB;
/** The scan blocks the event loop, so a larger file is left to the operator. */
const MAX_SCANNED_BYTES = 64 * MIB;
/** https://sqlite.org/wal.html#walresetbug */
const WAL_RESET_FIXED_IN = "3.51.3";

/** By the type that Linux reports. */
const UNSAFE_FILE_SYSTEMS = new Map([
  [0x01021994, "tmpfs, which a restart empties"],
  [0x6969, "NFS, where hosts cannot share a write-ahead log"],
  [0xff534d42, "SMB, where hosts cannot share a write-ahead log"],
  [0xfe534d42, "SMB, where hosts cannot share a write-ahead log"],
]);

interface Subject {
  connection: Connection;
  path: string;
}

type Verdict = [status: Finding["status"], message: string];

const firstValue = ({ prepare }: Connection, sql: string) => String(Object.values(prepare<object>(sql).get() ?? {})[0]);

const checks: Record<string, (subject: Subject) => Verdict> = {
  reachability({ connection, path }) {
    connection.requireSameFile();
    return ["ok", `${path} is open.`];
  },

  log({ path }) {
    const report = lostLogReport(path);
    return report ? ["error", report] : ["ok", "No process has reported a lost write-ahead log."];
  },

  engine({ connection }) {
    const version = firstValue(connection, "SELECT sqlite_version()");
    if (version.localeCompare(WAL_RESET_FIXED_IN, "en", { numeric: true }) >= 0) return ["ok", `SQLite ${version}.`];
    return [
      "warning",
      `SQLite ${version} may have the WAL-reset bug, which in rare cases damages a file that several processes write. ` +
        `Use a release of Node with SQLite ${WAL_RESET_FIXED_IN} or later.`,
    ];
  },

  schema: ({ connection, path }) =>
    hasSchema(connection, path)
      ? ["ok", `Schema version ${SCHEMA_VERSION}.`]
      : ["error", `${path} was emptied while open. Stop its writers and restore it.`],

  durability({ connection, path }) {
    const mode = firstValue(connection, "PRAGMA journal_mode");
    const level = ["OFF", "NORMAL", "FULL", "EXTRA"][Number(firstValue(connection, "PRAGMA synchronous"))];
    const settings = `journal_mode is ${mode} and synchronous is ${level}.`;
    if (mode !== "wal" || level !== "FULL")
      return ["error", `${settings} They must be wal and FULL: reopen the store.`];
    const unsafe = UNSAFE_FILE_SYSTEMS.get(statfsSync(path).type);
    return unsafe ? ["warning", `${settings} But ${path} is on ${unsafe}. Move it to a local disk.`] : ["ok", settings];
  },

  integrity({ connection, path }) {
    if (statSync(path).size > MAX_SCANNED_BYTES) {
      return ["ok", `Not scanned, being over ${MAX_SCANNED_BYTES / MIB} MiB. To scan it, run PRAGMA quick_check.`];
    }
    const report = firstValue(connection, "PRAGMA quick_check(1)");
    if (report === "ok") return ["ok", "PRAGMA quick_check found no damage."];
    return ["error", `${path} is damaged (${report.replaceAll("\n", " ")}). Stop its writers and keep a copy.`];
  },

  privacy({ path }) {
    if (process.platform === "win32") return ["ok", "Access follows the folder's access control list."];
    if ((statSync(path).mode & 0o077) === 0) return ["ok", "Only the file's owner has access."];
    return ["warning", `Other users have access to ${path}, which holds arguments and results. Set its mode to 600.`];
  },

  space({ path }) {
    const { bavail, bsize } = statfsSync(path);
    const free = `${Math.floor((bavail * bsize) / MIB)} MiB of disk are free.`;
    if (bavail * bsize >= LOW_SPACE_BYTES) return ["ok", free];
    return [bavail === 0 ? "error" : "warning", `${free} Make room: no tool starts on a full disk.`];
  },
};

export function diagnose(subject: Subject): Promise<Finding[]> {
  return Promise.all(
    Object.entries(checks).map(async ([check, judge]) => {
      const [status, message] = await subject.connection
        .read(() => judge(subject))
        .catch((thrown): Verdict => ["error", storeError(thrown, subject.path).message]);
      return { check, status, message };
    }),
  );
}
