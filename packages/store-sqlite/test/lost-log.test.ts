import { copyFileSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { startChild } from "./child.ts";
import { openStore, recordsOf, scratchPath, withSql } from "./scratch.ts";

async function diagnoseElsewhere(path: string) {
  const { reports, ended } = startChild("open-and-close", [path]);
  await ended;
  return reports[0];
}

const refusal = (cause: RegExp) => ({ code: "store-misconfigured", message: expect.stringMatching(cause) });

test("a process that copied its own files acknowledges nothing once another has removed the log", async () => {
  const path = scratchPath();
  const store = openStore(path);
  await store.journal.append("s", 0, "first", false);
  for (const suffix of ["", "-wal", "-shm"]) copyFileSync(path + suffix, `${path}.copy${suffix}`);
  expect(await diagnoseElsewhere(path)).toMatchObject({ status: "ok" });
  expect(existsSync(`${path}-wal`)).toBe(false);

  await expect(store.journal.append("s", 1, "second", false)).rejects.toMatchObject(refusal(/-wal .* copied/));
  expect(await diagnoseElsewhere(path)).toMatchObject({ status: "error", message: expect.stringContaining("copied") });
  await store.close();

  expect(await recordsOf(openStore(path), "s")).toEqual(["first"]);
  rmSync(`${path}-log-lost.txt`);
  expect(await diagnoseElsewhere(path)).toMatchObject({ status: "ok" });
});

test.for(["-wal", "-shm"])(
  "nothing is written, read or leased once %s is removed, also behind a link",
  async (suffix) => {
    const [path, link] = [scratchPath(), scratchPath("link.db")];
    await openStore(path).close();
    symlinkSync(path, link);
    const store = openStore(link);
    await store.journal.append("s", 0, "first", false);
    rmSync(path + suffix);
    const bid = { resource: "r", mode: "exclusive", ttlMs: 60_000, waitMs: 0 };
    for (const work of [
      () => store.journal.append("s", 1, "second", false),
      () => recordsOf(store, "s"),
      () => store.gate.acquire(bid),
    ]) {
      await expect(work()).rejects.toMatchObject(refusal(new RegExp(`${suffix} was deleted`)));
    }
  },
);

test.for([
  ["a record", (store) => store.journal.append("s", 0, "first", false)],
  ["only a lease", (store) => store.gate.acquire({ resource: "r", mode: "exclusive", ttlMs: 600_000, waitMs: 0 })],
])("a process that opens the store after a live log with %s was removed is told why it cannot", async ([_, write]) => {
  const path = scratchPath();
  await openStore(path).close();
  const store = openStore(path);
  await write(store);
  rmSync(`${path}-wal`);
  expect(await diagnoseElsewhere(path)).toMatchObject(refusal(/-wal file was removed/));
  await store.close();
  expect(await diagnoseElsewhere(path)).toMatchObject({ status: "ok" });
});

test("the documented backup is safe beside a worker, and opens", async () => {
  const [path, backup] = [scratchPath(), scratchPath("backup.db")];
  const store = openStore(path);
  await store.journal.append("s", 0, "first", false);
  await withSql(path, (database) => database.prepare("VACUUM INTO ?").run(backup));
  await diagnoseElsewhere(path);
  expect(await store.journal.append("s", 1, "second", false)).toBe("appended");

  const restored = openStore(backup, { create: false });
  expect(await restored.journal.append("s", 1, "another second", false, "fir")).toBe("appended");
  await expect(restored.journal.append("s", 2, "third", false, "sec")).rejects.toMatchObject({
    code: "journal-corrupt",
  });
});
