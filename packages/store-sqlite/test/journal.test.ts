import { readFileSync, rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { openStore, recordsOf, scratchPath, withSql } from "./scratch.ts";

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

/** Appends in one turn of the event loop, which keeps their order. */
const fill = ({ journal }, stream: string, length: number, record = "record") =>
  Promise.all(times(length, (position) => journal.append(stream, position, record, false)));

/** From the headers of the log's frames: https://sqlite.org/fileformat.html#wal_file_format */
function walOf(path: string) {
  const wal = readFileSync(`${path}-wal`);
  const frameBytes = 24 + wal.readUInt32BE(8);
  const pages = (wal.length - 32) / frameBytes;
  return {
    pages,
    commits: times(pages, (frame) => wal.readUInt32BE(32 + frame * frameBytes + 4)).filter(Boolean).length,
  };
}

async function costOf(path: string, work: () => Promise<unknown>) {
  const before = walOf(path);
  await work();
  const after = walOf(path);
  return { pages: after.pages - before.pages, commits: after.commits - before.commits };
}

describe("positions", () => {
  test("a gap is refused, and the appends that shared its commit stand", async () => {
    const store = openStore();
    const { append } = store.journal;
    const answers = await Promise.allSettled([
      append("a", 0, "a0", false),
      append("a", 2, "a2", true),
      append("b", 1, "b1", true),
      append("a", 1, "a1", false),
    ]);
    expect(answers.map((answer) => answer.value ?? answer.reason.code)).toEqual([
      "appended",
      "journal-corrupt",
      "journal-corrupt",
      "appended",
    ]);
    expect(await recordsOf(store, "a")).toEqual(["a0", "a1"]);
    expect(await store.journal.list({ prefix: "" })).toEqual({ streams: ["a"] });
    expect(await store.journal.list({ prefix: "", open: true })).toEqual({ streams: [] });
  });

  test.each([
    [299, ["tombstone", "record"]],
    [1_000, ["tombstone"]],
  ])("every position stays taken after pruning 300 records up to %i", async (last, left) => {
    const store = openStore();
    await fill(store, "s", 300);
    await store.journal.prune("s", last, "tombstone");
    expect(new Set(await fill(store, "s", 300))).toEqual(new Set(["taken"]));
    expect(await recordsOf(store, "s")).toEqual(left);
    expect(await store.journal.append("s", 300, "next", false)).toBe("appended");
  });

  test("pruned text is gone from the file", async () => {
    const path = scratchPath();
    const store = openStore(path);
    await fill(store, "s", 20, "card 4242 ".repeat(900));
    await fill(store, "other", 1, "still here");
    await store.journal.prune("s", 20, "tombstone");
    await store.close();
    expect(["card 4242", "still here"].map((text) => readFileSync(path).includes(text))).toEqual([false, true]);
  });
});

describe("cost", () => {
  test("an append writes three pages, and one that is taken writes none", async () => {
    const path = scratchPath();
    const { append } = openStore(path).journal;
    expect(await costOf(path, () => append("s", 0, "start", true))).toEqual({ pages: 3, commits: 1 });
    expect(await costOf(path, () => append("s", 1, "end", false))).toEqual({ pages: 3, commits: 1 });
    expect(await costOf(path, () => append("s", 1, "rival", true))).toEqual({ pages: 0, commits: 0 });
  });

  test("64 agents share their commits", async () => {
    const path = scratchPath();
    const { append } = openStore(path).journal;
    const agent = async (index: number) => {
      for (let position = 0; position < 4; position++) await append(`run ${index}`, position, "record", true);
    };
    expect((await costOf(path, () => Promise.all(times(64, agent)))).commits).toBe(4);
  });

  test("a flood of appends is refused past the queue's bound, and the rest are committed", async () => {
    const { append } = openStore().journal;
    const answers = await Promise.all(
      times(65_540, (position) => append("s", position, "", false).catch((error) => error.code)),
    );
    expect(answers.lastIndexOf("appended")).toBe(65_535);
    expect(answers.slice(65_536)).toEqual(Array(4).fill("store-unavailable"));
  });
});

describe("a database that another program has locked", () => {
  test("is opened and read, and an append waits for it while timers go on", async () => {
    const path = scratchPath();
    await fill(openStore(path), "s", 1);
    await withSql(path, async (rival) => {
      rival.exec("BEGIN IMMEDIATE");
      const store = openStore(path);
      const appended = store.journal.append("s", 1, "second", false);
      expect(await Promise.race([appended, sleep(100, "still waiting")])).toBe("still waiting");
      expect(await recordsOf(store, "s")).toEqual(["record"]);
      rival.exec("COMMIT");
      expect(await appended).toBe("appended");
    });
  });

  test("is given up on in the end, and works again once it is free", async () => {
    const path = scratchPath();
    const { append } = openStore(path).journal;
    await withSql(path, async (rival) => {
      rival.exec("BEGIN IMMEDIATE");
      await expect(append("s", 0, "first", false)).rejects.toMatchObject({
        code: "store-unavailable",
        message: expect.stringContaining("stayed locked"),
      });
    });
    expect(await append("s", 0, "first", false)).toBe("appended");
  });
});

test("closing finishes the waiting appends, folds the log into the file, and refuses anything new", async () => {
  const path = scratchPath();
  const store = openStore(path);
  const appended = store.journal.append("s", 0, "first", false);
  await store.close();
  expect(await appended).toBe("appended");
  expect(statSync(`${path}-wal`, { throwIfNoEntry: false })).toBeUndefined();
  const closed = { code: "store-misconfigured", message: expect.stringContaining("was closed") };
  await expect(store.journal.append("s", 1, "second", false)).rejects.toMatchObject(closed);
  await expect(recordsOf(store, "s")).rejects.toMatchObject(closed);
  expect(await recordsOf(openStore(path), "s")).toEqual(["first"]);
});

test("acknowledges no append once its file has been deleted", async () => {
  const path = scratchPath();
  const store = openStore(path);
  await fill(store, "before", 1);
  rmSync(path);
  await expect(fill(store, "after", 2)).rejects.toMatchObject({
    code: "store-misconfigured",
    message: expect.stringContaining("deleted"),
  });
});
