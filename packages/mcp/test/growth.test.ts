import { inspect, memoryStore } from "@onceward/core";
import { afterEach, expect, it, vi } from "vitest";
import { all, outcomeOf, textOf } from "./scene.ts";
import { approvers, operatorOf } from "./shop.ts";
import { saying, wired } from "./wire.ts";

const DAY_MS = 86_400_000;
const STRICT = { approvers, tools: { pay: { policy: "require-approval" } } };
afterEach(() => vi.useRealTimers());

function metered(config, store = memoryStore()) {
  const { journal } = store;
  let used = { requests: 0, bytes: 0 };
  const count = (requests, record = "") => {
    used = { requests: used.requests + requests, bytes: used.bytes + record.length };
  };
  const counting = {
    ...journal,
    append(...args) {
      count(1, args[2]);
      return journal.append(...args);
    },
    async *read(...args) {
      count(1);
      for await (const entry of journal.read(...args)) {
        count(0, entry.record);
        yield entry;
      }
    },
  };
  const scene = wired(() => saying("done"), { ...config, store: { ...store, journal: counting } });
  let order = 0;
  async function costOf(writes) {
    await scene.guard.drain();
    used = { requests: 0, bytes: 0 };
    for (let done = 0; done < writes; done++) await scene.call("refund", { order: ++order });
    await scene.guard.drain();
    return used;
  }
  const pay = async (order) => (await scene.call("pay", { order })).result;
  return { ...scene, ...operatorOf(store), store, costOf, pay };
}

function expectAlike(many, few) {
  expect(many.requests).toBeLessThan(1.2 * few.requests);
  expect(many.bytes).toBeLessThan(1.2 * few.bytes);
}

it("spends as much on a write after 60 runs as after 6", async () => {
  const { costOf } = metered({ callsPerRun: 5 });
  await costOf(30);
  const early = await costOf(20);
  await costOf(250);
  expectAlike(await costOf(20), early);
});

it("spends as much on a write with 500 approvals waiting as with 20, and loses none of them", async () => {
  const { costOf, pay, store, decide } = metered({ ...STRICT, callsPerRun: 100 });
  const requests = [];
  const costWith = async (waiting) => {
    while (requests.length < waiting) requests.push(outcomeOf(await pay(requests.length)));
    return costOf(20);
  };
  const few = await costWith(20);
  expectAlike(await costWith(500), few);

  const restarted = metered(STRICT, store);
  for (const order of [0, 250, 499]) {
    expect(outcomeOf(await restarted.pay(order)).toolCallId).toBe(requests[order].toolCallId);
    await decide(requests[order], "approve");
    expect(await pay(order)).toEqual(saying("done").result);
    expect(outcomeOf(await restarted.pay(order)).status).toBe("awaiting-approval");
  }
});

it("sorts out the approvals in a ledger that release 1 wrote", async () => {
  const source = metered(STRICT);
  const owed = [];
  for (let order = 0; order < 40; order++) {
    await source.pay(order);
    await source.guard.drain();
    const { record } = (await all(source.store.journal.read("mcp/shop", 0))).at(-1);
    owed.push({ ...JSON.parse(record).state.owed.at(-1), holder: "0e9c2f0c-52f4-4a52-a3c4-7d1f6f1b8a11" });
  }
  const store = memoryStore();
  for await (const { position, record } of source.store.journal.read("run/mcp:shop/calls-000001", 0)) {
    await store.journal.append("run/mcp:shop/calls-000001", position, record, true);
  }
  const state = { run: { number: 1, openedAt: Date.now(), calls: 40 }, owed };
  await store.journal.append("mcp/shop", 0, JSON.stringify({ format: 1, mark: { position: 0, at: 0 }, state }), false);

  vi.setSystemTime(Date.now() + 3_600_000);
  const { costOf, pay, decide } = metered(STRICT, store);
  await costOf(1);
  const { record } = (await all(store.journal.read("mcp/shop", 0))).at(-1);
  expect(JSON.parse(record).state.owed).toHaveLength(16);
  await decide({ runId: "calls-000001", toolCallId: owed[3].call }, "approve");
  expect(textOf(await pay(3))).toBe("done");
});

it("prunes past a run that is still in use, and comes back for it", async () => {
  const { costOf, pay, decide, run } = metered({ ...STRICT, keepDays: 2, callsPerRun: 1 });
  const skip = (days) => vi.setSystemTime(Date.now() + days * DAY_MS);
  const pruned = () => Promise.all([1, 2].map(async (number) => (await inspect(run(`calls-00000${number}`))).pruned));
  const request = outcomeOf(await pay("A"));
  await costOf(1);
  skip(0.9);
  await decide(request, "approve");
  await pay("A");
  skip(1.2);
  await costOf(1);
  expect(await pruned()).toEqual([false, true]);
  skip(1);
  await costOf(1);
  expect(await pruned()).toEqual([true, true]);
});
