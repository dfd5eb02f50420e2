import { allowAll, callTool, createRuntime, defineTool, openTrajectory, recover } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { floorOn } from "../guards/floor.ts";
import { drive, instantEffect, newRefund } from "../guards/workload.ts";
import { median } from "../rounds/median.ts";
import type { Subject } from "../rounds/subject.ts";

const OPEN_RUNS = 10;
const AGENTS = 100;
const SWEEPS = 50;

// Its reconciler never finds out, so that every sweep meets the same open runs.
const lostRefund = defineTool({
  name: "refund",
  effect: "NON_IDEMPOTENT_WRITE",
  execute: () => Promise.reject(new Error("The connection was lost.")),
  reconcile: () => ({ status: "unknown" }),
});

/** The milliseconds that a new runtime takes to `recover` ten open runs among `runs` finished ones on SQLite. */
export async function prepare({ path, runs }: { path: string; runs: number }): Promise<Subject> {
  const store = sqliteStore({ path });
  const runtime = createRuntime({ store, policy: allowAll });
  const finishing = floorOn(store.journal, instantEffect);
  for (let opened = 0; opened < OPEN_RUNS; opened++) {
    await drive(finishing, { agents: AGENTS, runs: runs / OPEN_RUNS / AGENTS, calls: 1 });
    await callTool(openTrajectory(runtime, crypto.randomUUID()), lostRefund, newRefund());
  }

  async function sweep(): Promise<number> {
    const start = performance.now();
    const found = await recover(createRuntime({ store }), { tools: [lostRefund] });
    const ms = performance.now() - start;
    if (found.runs.length !== OPEN_RUNS) throw new Error(`recover found ${found.runs.length} open runs.`);
    return ms;
  }

  return {
    async round() {
      const times: number[] = [];
      while (times.length < SWEEPS) times.push(await sweep());
      return { value: median(times) };
    },
    close: () => store.close(),
  };
}
