import { resolve } from "node:path";
import { OncewardError } from "@onceward/core";
import { type DiagnosableStore, leaseGate } from "@onceward/core/adapter";
import { whenFreeSync } from "./busy-retry.ts";
import { connectionTo } from "./connection.ts";
import { openDatabase, type Synchronous } from "./database-file.ts";
import { diagnose } from "./diagnose.ts";
import { holdFiles, type OpenFiles, requireNoStaleConnection } from "./safe-close.ts";
import { storeError } from "./sqlite-error.ts";
import { sqliteJournal } from "./sqlite-journal.ts";
import { sqliteLeases } from "./sqlite-leases.ts";

/** Where {@link sqliteStore} keeps its file. */
export interface SqliteStoreOptions {
  /** A file on a local disk, absolute or relative to the working directory. */
  path: string;
  /** Whether to make the file and its folder when they are missing. With `false` that is an error. Default `true`. */
  create?: boolean;
}

/**
 * A journal and a gate in one SQLite file, which the processes of one machine can share. Opens the file at once, and
 * throws an `OncewardError` if it is unwritable, damaged, another application's, or of a newer schema.
 *
 * @example
 * createRuntime({ store: sqliteStore({ path: "data/agent.db" }), policy });
 */
export function sqliteStore(options: SqliteStoreOptions): DiagnosableStore {
  const { path, create } = checked(options);
  try {
    return whenFreeSync(() => open(path, create));
  } catch (thrown) {
    throw storeError(thrown, path);
  }
}

function checked(options: SqliteStoreOptions): Required<SqliteStoreOptions> {
  const refuse = (problem: string) => new OncewardError("invalid-config", `sqliteStore: ${problem}`);
  const { path, create = true, ...unknown } = options ?? {};
  if (typeof path !== "string" || path === "") throw refuse('name a file, as in sqliteStore({ path: "agent.db" }).');
  if (path === ":memory:") throw refuse("a journal in memory would not survive a crash. For tests, use memoryStore().");
  // better-sqlite3 trims the path and node:sqlite does not, so the two would keep separate journals.
  if (path !== path.trim() || path.includes("\0")) {
    throw refuse(`remove the NUL or the surrounding white space from the path ${JSON.stringify(path)}.`);
  }
  // Taken literally, either would start an empty journal in a folder of that name.
  if (/^(~[/\\]|(file|sqlite):)/.test(path)) {
    throw refuse(`${JSON.stringify(path)} is not a plain path. Write out the home folder, and drop any URL scheme.`);
  }
  if (typeof create !== "boolean") throw refuse("create must be true or false.");
  const [misspelt] = Object.keys(unknown);
  if (misspelt !== undefined) throw refuse(`\`${misspelt}\` is not an option. Check its spelling.`);
  return { path: resolve(path), create };
}

function open(path: string, create: boolean): DiagnosableStore {
  requireNoStaleConnection(path);
  const held: OpenFiles[] = [];
  function connect(synchronous: Synchronous) {
    const database = openDatabase(path, create, synchronous);
    const files = holdFiles(database, path);
    held.push(files);
    return connectionTo(database, files, path);
  }

  try {
    const forJournal = connect("FULL");
    // Leases need no fsync: a power cut that loses one also ends every process that could hold it.
    const forLeases = connect("NORMAL");
    return {
      journal: sqliteJournal(forJournal),
      gate: leaseGate(sqliteLeases(forLeases)),
      diagnose: () => diagnose({ connection: forJournal, path }),
      async close() {
        await Promise.all([forJournal.close(), forLeases.close()]);
      },
    };
  } catch (error) {
    for (const files of held) files.close();
    throw error;
  }
}
