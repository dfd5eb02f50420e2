import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { type Database, loadDriver } from "../src/driver.ts";
import { sqliteStore } from "../src/index.ts";

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A path in a new, empty folder. */
export function scratchPath(name = "agent.db") {
  const folder = mkdtempSync(join(tmpdir(), "onceward-sqlite-"));
  folders.push(folder);
  return join(folder, name);
}

/** A store that is closed when the test ends. */
export function openStore(path = scratchPath(), options = {}) {
  const store = sqliteStore({ path, ...options });
  onTestFinished(store.close);
  return store;
}

/** Works on the file as another program would. */
export async function withSql<T>(path: string, work: (database: Database) => T) {
  const database = new (loadDriver())(path);
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

export async function recordsOf(store, stream: string) {
  const records: string[] = [];
  for await (const { record } of store.journal.read(stream, 0)) records.push(record);
  return records;
}
