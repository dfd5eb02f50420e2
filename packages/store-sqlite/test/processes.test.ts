import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { startChild } from "./child.ts";
import { openStore, recordsOf, scratchPath } from "./scratch.ts";

const reported = (children, count: number) =>
  vi.waitUntil(() => children.every(({ reports }) => reports.length >= count), { timeout: 60_000, interval: 5 });

test("processes that race to create the file all get it, and each position goes to one", async () => {
  const children = [1, 2, 3, 4].map(() => startChild("create-and-append", []));
  await reported(children, 1);
  for (let round = 1; round <= 15; round++) {
    const path = scratchPath("new/folder/agent.db");
    for (const { child } of children) child.stdin.write(`${path}\n`);
    await reported(children, round + 1);
    const records = await recordsOf(openStore(path), "shared");
    expect(records).toHaveLength(10);
    for (const { child, reports } of children) {
      expect(reports[round]).toEqual([...records.keys()].filter((position) => records[position] === `${child.pid}`));
    }
  }
});

test("SIGKILL during appends loses nothing acknowledged, and tears no record from its open mark", async () => {
  const path = scratchPath();
  for (const acknowledgements of [10, 300, 900]) {
    const prefix = `${acknowledgements}/`;
    const writers = ["a", "b"].map((name) => startChild("append-forever", [path, prefix + name]));
    await reported(writers, acknowledgements);
    for (const { child } of writers) child.kill("SIGKILL");
    expect(await Promise.all(writers.map(({ ended }) => ended))).toEqual(["SIGKILL", "SIGKILL"]);

    const store = openStore(path, { create: false });
    const { streams: open } = await store.journal.list({ prefix, open: true });
    const lastAcknowledged = new Map(writers.flatMap(({ reports }) => reports.map((r) => [r.stream, r.position])));
    expect(lastAcknowledged.size).toBe(16);
    for (const [stream, last] of lastAcknowledged) {
      const records = await recordsOf(store, stream);
      expect(records.length).toBeGreaterThan(last);
      expect(records.every((record, position) => record === `${stream}@${position};`.repeat(500))).toBe(true);
      expect(open.includes(stream)).toBe(records.length % 2 === 1);
    }
    expect(await store.diagnose()).toContainEqual(expect.objectContaining({ check: "integrity", status: "ok" }));
    await store.close();
  }
});

test("an exclusive lease excludes other processes, which exit without closing the store", async () => {
  const [path, counter] = [scratchPath(), scratchPath("counter")];
  writeFileSync(counter, "0");
  const children = [1, 2, 3].map(() => startChild("count-under-lease", [path, counter]));
  await reported(children, 1);
  for (const { child } of children) child.stdin.end();
  expect(await Promise.all(children.map(({ ended }) => ended))).toEqual([0, 0, 0]);
  expect(readFileSync(counter, "utf8")).toBe("45");
});

test("the lease of a killed process expires", async () => {
  const path = scratchPath();
  const holder = startChild("hold-lease", [path]);
  const { gate } = openStore(path);
  const request = { resource: "held", mode: "exclusive", ttlMs: 60_000 };
  await reported([holder], 1);
  await expect(gate.acquire({ ...request, waitMs: 0 })).rejects.toMatchObject({ code: "gate-busy" });
  holder.child.kill("SIGKILL");
  await holder.ended;
  vi.setSystemTime(Date.now() + 60_001);
  onTestFinished(() => void vi.useRealTimers());
  await (await gate.acquire({ ...request, waitMs: 0 })).release();
});
