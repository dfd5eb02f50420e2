import assert from "node:assert/strict";
import { callTool, inspect, recover } from "@onceward/core";
import type { Checks } from "./check.ts";
import { numbered } from "./whole-streams.ts";
import { assertHas, HOUR_MS, newWorker, payments } from "./workers.ts";

const ORDER = { order: "A1" };

export const guaranteeChecks: Checks = {
  async "G1: another worker can read a start before the tool runs"(context) {
    const { pay } = payments({ execute: async () => (await inspect(newWorker(context).run())).status });
    assertHas(await callTool(newWorker(context).run(), pay, ORDER), { status: "succeeded", result: "RUNNING" });
  },

  async "G2: one call that eight workers race for runs once"(context) {
    const { pay, paid } = payments();
    const options = { toolCallId: "call", waitMs: context.patienceMs };
    const race = numbered("worker ", 8).map(() => callTool(newWorker(context).run(), pay, ORDER, options));
    await Promise.allSettled(race);
    assert.deepEqual(paid, ["A1"]);
    for (const outcome of await Promise.all(race)) assertHas(outcome, { status: "succeeded", result: "receipt 1" });
  },

  async "G2: a write whose worker fell silent does not start again"(context) {
    const { pay, paid } = payments({
      // From inside the tool, a worker an hour ahead sees what a crash leaves: a start whose lease has lapsed.
      async execute() {
        if (paid.length > 1) return "ran again";
        const later = newWorker(context, { aheadMs: HOUR_MS });
        return (await callTool(later.run(), pay, ORDER, { toolCallId: "call" })).status;
      },
    });
    const outcome = await callTool(newWorker(context).run(), pay, ORDER, { toolCallId: "call" });
    assert.deepEqual(paid, ["A1"]);
    assertHas(outcome, { status: "succeeded", result: "blocked" });
  },

  async "G3: an unknown outcome blocks every worker, until recovery finds and resolves it"(context) {
    const { pay, paid } = payments({
      execute: ({ order }) => (order === "A1" ? Promise.reject(new Error("socket hang up")) : "paid"),
      reconcile: () => ({ status: "applied", result: "found" }),
    });
    const [first, second] = [newWorker(context), newWorker(context)];
    assertHas(await callTool(first.run(), pay, ORDER, { toolCallId: "call" }), { status: "blocked" });
    const blockedBy = [{ runId: "run", toolCallId: "call", attempt: 1 }];
    for (const args of [{ order: "B2" }, ORDER]) {
      assertHas(await callTool(second.run(), pay, args), { status: "blocked", blockedBy });
    }
    assert.deepEqual(paid, ["A1"]);

    await context.eventually(async () => {
      await recover(newWorker(context).runtime, { tools: [pay], tenant: context.scope });
      assertHas(await inspect(second.run()), { status: "READY" });
    });
    assertHas(await callTool(first.run(), pay, ORDER), { status: "succeeded", result: "found" });
    assertHas(await callTool(second.run(), pay, { order: "B2" }), { status: "succeeded", replayed: false });
    assert.deepEqual(paid, ["A1", "B2"]);
  },

  async "G4: a twin under a new id, on another worker, gets the first result"(context) {
    const { pay, paid } = payments();
    await callTool(newWorker(context).run(), pay, ORDER, { toolCallId: "first" });
    const twin = await callTool(newWorker(context).run(), pay, ORDER, { toolCallId: "second" });
    assert.deepEqual(paid, ["A1"]);
    assertHas(twin, { result: "receipt 1", replayed: true, duplicateOf: { runId: "run", toolCallId: "first" } });
  },

  async "G4: a key that two workers race for in different runs is used once"(context) {
    const { pay, paid } = payments({ key: ({ order }) => order });
    const workers = [newWorker(context), newWorker(context)];
    const orders = numbered("order ", 5);
    for (const [round, order] of orders.entries()) {
      const race = workers.map(({ run }, index) =>
        callTool(run(`${order}, run ${index}`), pay, { order }, { waitMs: context.patienceMs }),
      );
      await Promise.allSettled(race);
      assert.deepEqual(paid, orders.slice(0, round + 1));
      for (const outcome of await Promise.all(race)) assertHas(outcome, { result: `receipt ${round + 1}` });
    }
    const changed = await callTool(newWorker(context).run(), pay, { order: "order 0", cents: 1 });
    assertHas(changed, { status: "conflict" });
    assert.deepEqual(paid, orders);
  },
};
