import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startProxy } from "@onceward-dev/services";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  appendAll,
  dynamo,
  failRequests,
  intercept,
  listAll,
  marksIn,
  newTable,
  openStore,
  readAll,
  scan,
} from "./local-table.ts";

describe.skipIf(!dynamo)("the index of open streams", () => {
  let table: string;
  beforeEach(async () => {
    table = await newTable();
  });

  test("loses a finished call without being listed or closed", async () => {
    await appendAll(openStore(table).journal, "run", [true, false, true]);
    await expect.poll(() => marksIn(table)).toEqual(["run@2"]);
  });

  test("is cleared in batches, which no append waits for and close does", async () => {
    // On a slow machine, a clearing that began early would be held past its deadline, and dropped.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const store = openStore(table);
    const held = gateClearing(store);
    await appendAll(store.journal, "run", Array(60).fill([true, false]).flat());
    expect(await marksIn(table)).toHaveLength(60);
    held.open();
    await store.close();
    expect(await marksIn(table)).toEqual([]);
    expect(store.sent.filter((command) => command === "BatchExecuteStatement")).toHaveLength(3);
  });

  test("keeps a newer mark when an old clearing lands late", async () => {
    const slow = openStore(table);
    const held = gateClearing(slow);
    await appendAll(slow.journal, "run", [true, false]);
    const closing = slow.close();
    await appendAll(openStore(table).journal, "run", [true], 2);
    held.open();
    await closing;
    expect(await marksIn(table)).toEqual(["run@2"]);
    expect(await listAll(slow.journal, { open: true })).toEqual(["run"]);
  });

  test("does not bring back a record that was pruned before its mark was cleared", async () => {
    const store = openStore(table);
    const held = gateClearing(store);
    await appendAll(store.journal, "run", [true, true, false]);
    await store.journal.prune("run", 9, "tombstone");
    expect(await listAll(store.journal, { open: true })).toEqual([]);
    held.open();
    await store.close();
    expect(await readAll(store.journal, "run")).toEqual(["tombstone"]);
  });

  test("stays right when replies are lost and the SDK's retries meet their own records", async () => {
    const proxy = await startProxy(dynamo);
    onTestFinished(() => proxy.stop());
    const store = openStore(table, { endpoint: proxy.url });
    for (const [position, open] of [true, false, true].entries()) {
      const swallowed = proxy.swallowReply("PutItem");
      expect(await store.journal.append("run", position, `r${position}`, open)).toBe("taken");
      await swallowed;
    }
    await store.close();
    expect(await readAll(store.journal, "run")).toEqual(["r0", "r1", "r2"]);
    expect(await marksIn(table)).toEqual(["run@2"]);
  });

  test("lets a process exit with marks uncleared, and the next listing heals them", async () => {
    const worker = fileURLToPath(new URL("exiting-worker.ts", import.meta.url));
    await promisify(execFile)(process.execPath, [
      "--import",
      "tsx",
      worker,
      JSON.stringify(dynamo.clientConfig),
      table,
    ]);
    expect(await marksIn(table)).toEqual(["finished@0"]);
    expect(await listAll(openStore(table).journal, { open: true })).toEqual([]);
    await expect.poll(() => marksIn(table)).toEqual([]);
  });

  test("names a stream once when clearing failed and its marks span pages", async () => {
    const throttled = openStore(table, { maxAttempts: 1 });
    const held = gateClearing(throttled);
    await appendAll(throttled.journal, "run", Array(5).fill(true));
    failRequests(throttled.client, "ThrottlingException");
    held.open();
    await throttled.close();
    expect(await marksIn(table)).toHaveLength(5);
    const store = openStore(table);
    expect(await listAll(store.journal, { open: true, limit: 2 })).toEqual(["run"]);
    await store.close();
    expect(await marksIn(table)).toEqual(["run@4"]);
  });

  test("is checked against the table while it lags", async () => {
    const writer = openStore(table);
    for (const stream of ["closed", "reopened"]) await appendAll(writer.journal, stream, [true]);
    const oldIndex = await scan(table, "open");
    await appendAll(writer.journal, "closed", [false], 1);
    await appendAll(writer.journal, "reopened", [false, true], 1);
    await writer.close();

    const lagging = openStore(table);
    intercept(lagging.client, async (_, input, send) => {
      if (input.IndexName !== "open") return send(input);
      const shard = input.ExpressionAttributeValues[":shard"].N;
      return { $metadata: {}, Items: oldIndex.filter(({ openShard }) => openShard.N === shard) };
    });
    expect(await listAll(lagging.journal, { open: true })).toEqual(["reopened"]);
    await lagging.close();
    expect(await marksIn(table)).toEqual(["reopened@2"]);
  });

  test("costs one query a shard, however many runs have finished", async () => {
    const writer = openStore(table);
    await Promise.all(Array.from({ length: 64 }, (_, run) => appendAll(writer.journal, `run ${run}`, [true, false])));
    await writer.close();
    const reader = openStore(table);
    expect(await listAll(reader.journal, { open: true })).toEqual([]);
    expect(reader.sent).toEqual(["GetItem", ...Array(16).fill("Query")]);
    expect(new Set((await scan(table, "streams")).map(({ streamShard }) => streamShard.N)).size).toBeGreaterThan(12);
  });
});

/** Holds back the store's clearing until `open` is called. */
function gateClearing({ client }) {
  const held = { open: () => {} };
  const opened = new Promise((resolve) => Object.assign(held, { open: resolve }));
  intercept(client, async (command, input, send) => {
    if (command === "BatchExecuteStatement") await opened;
    return send(input);
  });
  return held;
}
