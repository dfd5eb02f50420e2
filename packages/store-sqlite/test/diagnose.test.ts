import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openStore, recordsOf, scratchPath, withSql } from "./scratch.ts";

const findingsOf = async (store) => Object.fromEntries((await store.diagnose()).map((found) => [found.check, found]));

test("a new store has no error, and syncs every commit", async () => {
  const path = scratchPath();
  const store = openStore(path);
  const before = readFileSync(`${path}-wal`);
  const findings = await findingsOf(store);
  expect(Object.values(findings).filter(({ status }) => status === "error")).toEqual([]);
  expect(findings.durability.message).toContain("journal_mode is wal and synchronous is FULL");
  expect(readFileSync(`${path}-wal`).equals(before)).toBe(true);
});

test("warns of a file that others can read", async () => {
  const path = scratchPath();
  const store = openStore(path);
  expect((await findingsOf(store)).privacy.status).toBe("ok");
  chmodSync(path, 0o644);
  expect((await findingsOf(store)).privacy.status).toBe("warning");
});

test("reports a file that was deleted, or upgraded, while open", async () => {
  const path = scratchPath();
  const store = openStore(path);
  await withSql(path, (database) => database.exec("PRAGMA user_version = 2"));
  expect((await findingsOf(store)).schema).toMatchObject({
    status: "error",
    message: expect.stringContaining("Upgrade"),
  });
  rmSync(path);
  expect((await findingsOf(store)).reachability).toMatchObject({
    status: "error",
    message: expect.stringContaining("deleted"),
  });
});

test("reports a closed store instead of rejecting", async () => {
  const store = openStore();
  await store.close();
  expect((await findingsOf(store)).reachability.status).toBe("error");
});

test("a damaged page is reported, and fails reads and appends as corruption", async () => {
  const path = scratchPath();
  const healthy = openStore(path);
  await healthy.journal.append("s", 0, "first", false);
  await healthy.close();
  // The second page is the root of the records.
  writeFileSync(path, readFileSync(path).fill(0xff, 4_096, 8_192));

  const store = openStore(path);
  expect((await findingsOf(store)).integrity).toMatchObject({
    status: "error",
    message: expect.stringContaining("damaged"),
  });
  await expect(recordsOf(store, "s")).rejects.toMatchObject({ code: "journal-corrupt" });
  await expect(store.journal.append("s", 1, "second", false)).rejects.toMatchObject({ code: "journal-corrupt" });
});
