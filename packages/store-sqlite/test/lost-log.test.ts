import { once } from "node:events";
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

/** Starts a process that has lost its log, and gives the function that ends it. */
async function loseLogElsewhere(path: string, loss: string, ending: string) {
  await openStore(path).close();
  const { child, ended } = startChild("lose-log-and-end", [path, loss, ending]);
  await once(child.stdout, "data");
  if (loss === "copy") await diagnoseElsewhere(path);
  expect(existsSync(`${path}-shm`)).toBe(false);
  return () => {
    child.stdin.end();
    return ended;
  };
}

test.for([
  ["copy", "close", ["paid"]],
  ["copy", "return", ["paid"]],
  ["copy", "drop", ["paid"]],
  ["-shm", "close", ["paid"]],
  ["-wal -shm", "close", []],
])("a process that lost its log (%s) leaves a newer log whole as it ends (%s)", async ([loss, ending, older]) => {
  const path = scratchPath();
  const end = await loseLogElsewhere(path, loss, ending);
  const newer = startChild("append-and-die", [path]);
  await newer.ended;
  expect(newer.reports).toEqual(["appended"]);
  expect(await end()).toBe(ending === "drop" ? "SIGKILL" : 0);

  const store = openStore(path);
  expect(await recordsOf(store, "newer")).toEqual(["paid"]);
  expect(await recordsOf(store, "older")).toEqual(older);
  const errors = (await store.diagnose()).filter(({ status }) => status === "error");
  expect(errors).toMatchObject([{ check: "log" }]);
});

test("a process that exits without closing saves a removed log, where no newer one stands", async () => {
  const path = scratchPath();
  const end = await loseLogElsewhere(path, "-wal -shm", "exit");
  expect(await end()).toBe(0);
  expect(await recordsOf(openStore(path), "older")).toEqual(["paid"]);
});

test("a process cannot open the store again beside one of its own that lost its log", async () => {
  const path = scratchPath();
  const stale = openStore(path);
  await stale.journal.append("older", 0, "paid", false);
  rmSync(`${path}-shm`);
  await startChild("append-and-die", [path]).ended;
  expect(() => openStore(path)).toThrow(/-shm was deleted/);

  await stale.close();
  expect(await recordsOf(openStore(path), "newer")).toEqual(["paid"]);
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
