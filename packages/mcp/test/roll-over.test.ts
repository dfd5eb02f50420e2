import { encryptedStore, inspect, listRuns, memoryStore, pruneRuns } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { afterEach, expect, it, vi } from "vitest";
import { outcomeOf, scratchFolder, textOf, until } from "./scene.ts";
import { approvers, shop } from "./shop.ts";

const DAY_MS = 86_400_000;
const skip = (ms) => vi.setSystemTime(Date.now() + ms);
afterEach(() => vi.useRealTimers());

async function readTimes({ call }, times) {
  for (let done = 0; done < times; done++) await call("total", {});
}

async function callsInEachRun({ runtime, run }) {
  const ids = (await listRuns(runtime)).runs.map(({ runId }) => runId).sort();
  const runs = await Promise.all(ids.map((id) => inspect(run(id))));
  return runs.map(({ pruned, receipts }) => (pruned ? "pruned" : receipts.length));
}

it("goes on in a new run after callsPerRun calls, and after a day", async () => {
  const scene = shop({ callsPerRun: 3 });
  const host = await scene.start();
  for (const order of "ABC") await host.refund(order);
  await readTimes(host, 4);
  skip(DAY_MS);
  await host.refund("D");
  expect(await callsInEachRun(scene)).toEqual([3, 3, 1, 1]);
});

it("carries a block over, also when the runs after it are pruned", async () => {
  const scene = shop({ callsPerRun: 2, lateReplyMs: 20 });
  const first = await scene.start();
  await first.cancelMidway("A");
  await first.guard.drain();
  scene.release();
  await readTimes(first, 6);
  skip(2 * 3_600_000);
  expect((await pruneRuns(scene.runtime, { olderThanMs: 3_600_000 })).pruned).toBeGreaterThan(1);

  const { refund } = await scene.start();
  const blocked = outcomeOf(await refund("B"));
  expect(blocked).toMatchObject({ status: "blocked", blockedBy: [{ runId: "calls-000001" }] });
  expect(blocked.runId).not.toBe("calls-000001");
  await scene.resolve(blocked, "applied");
  await refund("B");
  expect(scene.refunds).toEqual(["A", "B"]);
});

it("carries a lost reply and a waiting approval over", async () => {
  const scene = shop({ callsPerRun: 2, approvers });
  const first = await scene.start();
  await first.loseReply("A");
  await first.leave();
  const host = await scene.start({ writes: "require-approval" });
  const waiting = outcomeOf(await host.refund("B"));
  await readTimes(host, 6);
  expect((await callsInEachRun(scene)).length).toBeGreaterThan(2);

  await scene.decide(waiting, "approve");
  expect((await host.refund("A")).content[0].text).toBe("refund 1");
  expect(textOf(await host.refund("B"))).toBe("refund 2");
});

it("holds an approved call of an earlier run to a block in a later one", async () => {
  const scene = shop({ callsPerRun: 1, approvers, lateReplyMs: 20 });
  const strict = await scene.start({ writes: "require-approval" });
  await scene.decide(outcomeOf(await strict.refund("A")), "approve");
  const lenient = await scene.start();
  await lenient.cancelMidway("B");
  await lenient.guard.drain();
  expect(outcomeOf(await strict.refund("A")).status).toBe("blocked");
  expect(scene.refunds).toEqual(["B"]);
});

it("prunes its own old runs, and keeps to once beyond them", async () => {
  const scene = shop({ keepDays: 2, tools: { refund: { once: true } } });
  const { refund, guard } = await scene.start();
  await refund("A");
  skip(3 * DAY_MS);
  await refund("B");
  await guard.drain();
  expect(await callsInEachRun(scene)).toEqual(["pruned", 1]);
  expect(textOf(await refund("A"))).toContain("It took effect, but its result is not on record.");
  expect(scene.refunds).toEqual(["A", "B"]);
});

it('prunes nothing with keepDays "forever"', async () => {
  const scene = shop({ keepDays: "forever" });
  const { refund, guard } = await scene.start();
  await refund("A");
  skip(400 * DAY_MS);
  await refund("B");
  await guard.drain();
  expect(await callsInEachRun(scene)).toEqual([1, 1]);
});

it("moves on when an operator prunes the run in use", async () => {
  const scene = shop();
  const { refund } = await scene.start();
  await refund("A");
  skip(2 * 3_600_000);
  await pruneRuns(scene.runtime, { olderThanMs: 3_600_000 });
  expect(textOf(await refund("A"))).toBe("refund 2");
  expect(await callsInEachRun(scene)).toEqual(["pruned", 1]);
});

it.each([
  ["SQLite", () => sqliteStore({ path: `${scratchFolder()}/store.db` })],
  ["an encrypted store", () => encryptedStore(memoryStore(), [{ id: "k1", key: Buffer.alloc(32, 7) }])],
])("trims its own stream in %s, and loses no lost reply by it", async (_name, open) => {
  const scene = shop({}, open());
  const idle = await scene.start();
  await idle.loseReply("lost");
  const { refund, guard } = await scene.start();
  for (let order = 0; order < 320; order++) {
    await refund(String(order));
    await guard.drain();
    skip(1_000);
  }
  const positions: number[] = [];
  for await (const { position } of scene.store.journal.read("mcp/shop", 0)) positions.push(position);
  expect(positions.at(-1)).toBeGreaterThanOrEqual(640);
  expect(positions.at(-1) - positions.length).toBeGreaterThan(190);
  expect((await idle.refund("lost")).content[0].text).toBe("refund 1");
  await idle.guard.drain();
  await scene.store.close();
});

it("refuses a write while 1,000 others are unanswered, and takes it once they are", async () => {
  const scene = shop();
  const { refund } = await scene.start();
  scene.holdReplies();
  const many = Promise.all(Array.from({ length: 1_000 }, (_, order) => refund(String(order), 5, { timeout: 110_000 })));
  await until(() => expect(scene.refunds).toHaveLength(1_000));
  expect(outcomeOf(await refund("one more")).code).toBe("limit-exceeded");
  scene.release();
  expect((await many).filter(({ isError }) => isError)).toEqual([]);
  expect(textOf(await refund("one more"))).toBe("refund 1001");
});
