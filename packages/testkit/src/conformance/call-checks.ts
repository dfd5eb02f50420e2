import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { callTool, inspect, isOncewardError, pruneRuns } from "@onceward/core";
import type { Fault } from "../faults/fault.ts";
import { faultyJournal } from "../faults/faulty-journal.ts";
import { textOfBytes } from "./awkward-text.ts";
import type { CheckContext, Checks } from "./check.ts";
import { numbered } from "./whole-streams.ts";
import { assertHas, HOUR_MS, newWorker, payments } from "./workers.ts";

const SCREENSHOT = textOfBytes('pixel \u{1f4b8}\0"\\\n', 500_000);

/** Pays three orders through a journal in which the first try of every append meets the fault. */
async function assertPaidOnceDespite(context: CheckContext, fault: Fault): Promise<void> {
  const tried = new Set<string>();
  const journal = faultyJournal(context.journal, (call) => {
    if (call.method !== "append" || tried.has(call.record)) return undefined;
    tried.add(call.record);
    return fault;
  });
  const { pay, paid } = payments({ key: ({ order }) => order });
  const [unlucky, orders] = [newWorker(context, { journal }), numbered("order ", 3)];
  for (const order of orders) assertHas(await callTool(unlucky.run(), pay, { order }), { replayed: false });
  await journal.settled();
  assert.deepEqual(paid, orders);
  const { receipts } = await inspect(newWorker(context).run());
  assert.deepEqual(
    receipts.map(({ status, attempts }) => [status, attempts.length]),
    orders.map(() => ["succeeded", 1]),
  );
}

export const callChecks: Checks = {
  async "commits a 500 KB result, and replays it whole"(context) {
    const { pay, paid } = payments({ execute: () => SCREENSHOT });
    for (const replayed of [false, true]) {
      const outcome = await callTool(newWorker(context).run(), pay, { order: "A1" });
      assertHas(outcome, { status: "succeeded", replayed });
      assert.ok("result" in outcome && outcome.result === SCREENSHOT, "The result came back changed.");
    }
    assert.deepEqual(paid, ["A1"]);
  },

  "runs each call once when the reply to every append is lost": (context) =>
    assertPaidOnceDespite(context, { kind: "lost-reply" }),

  "runs each call once when appends land after their caller gave up": (context) =>
    assertPaidOnceDespite(context, { kind: "late-landing", ms: 10 }),

  async "runs the calls on an exclusive resource one at a time"(context) {
    let working = 0;
    const { pay } = payments({
      concurrency: { resource: () => "account", mode: "exclusive" },
      async execute() {
        const company = ++working;
        await sleep(30);
        working--;
        return company;
      },
    });
    const options = { waitMs: context.patienceMs };
    const calls = numbered("order ", 4).map((order) =>
      callTool(newWorker(context).run(order), pay, { order }, options),
    );
    for (const outcome of await Promise.all(calls)) assertHas(outcome, { status: "succeeded", result: 1 });
  },

  async "prunes a finished run, keeps its key used, and leaves a blocked run alone"(context) {
    const { scope, eventually } = context;
    const { pay, paid } = payments({
      key: ({ order }) => order,
      execute: ({ order }) => (order === "A1" ? SCREENSHOT : Promise.reject(new Error("socket hang up"))),
    });
    const [today, tomorrow] = [newWorker(context), newWorker(context, { aheadMs: 24 * HOUR_MS })];
    await callTool(today.run("finished"), pay, { order: "A1" });
    await callTool(today.run("blocked"), pay, { order: "B2" });

    await eventually(async () => {
      assertHas(await pruneRuns(tomorrow.runtime, { olderThanMs: HOUR_MS, tenant: scope }), {
        examined: 2,
        failures: [],
      });
    });
    assertHas(await inspect(tomorrow.run("finished")), { pruned: true, receipts: [] });
    assertHas(await pruneRuns(tomorrow.runtime, { olderThanMs: HOUR_MS, tenant: scope }), { pruned: 0, failures: [] });
    assertHas(await inspect(tomorrow.run("blocked")), { pruned: false, status: "BLOCKED_NEEDS_GATE" });
    // The first worker still has the run in its cache, as it was before the pruning.
    for (const { run } of [today, tomorrow]) {
      const refused = callTool(run("finished"), pay, { order: "C3" });
      await assert.rejects(refused, (error) => isOncewardError(error, "run-closed"));
    }
    assertHas(await callTool(tomorrow.run("new"), pay, { order: "A1" }), { status: "succeeded", resultOmitted: true });
    assert.deepEqual(paid, ["A1", "B2"]);
  },
};
