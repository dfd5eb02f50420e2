import { randomUUID } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "@onceward/store-sqlite";
import type { Backend } from "./backend.ts";

/** Its dump is the database file, into which closing has moved the write-ahead log. */
export async function sqliteBackend(): Promise<Backend> {
  const folder = await mkdtemp(join(tmpdir(), "onceward-compatibility-"));
  return {
    async open(dump) {
      const path = join(folder, `${randomUUID()}.db`);
      if (dump) await writeFile(path, dump);
      const store = sqliteStore({ path });
      return { store, dump: () => store.close().then(() => readFile(path)) };
    },
    stop: () => rm(folder, { recursive: true, force: true }),
  };
}
