import { createRuntime, inspectBudget } from "@onceward/core";
import { environmentOf } from "@onceward/core/adapter";
import { sqliteStore } from "@onceward/store-sqlite";
import { budgetPolicy, guardOn } from "../guards/onceward.ts";
import { drive, type Effect, instantEffect } from "../guards/workload.ts";
import { cpuTimeOf } from "../rounds/cpu-time.ts";
import type { Subject } from "../rounds/subject.ts";

const AGENTS = 64;
const MEASURED_CALLS = 32 * AGENTS;
// The clock moves only with the calls, so as many still count at any age and on any machine. An amount counts for the
// window, plus the two seconds in which its call may start.
const MS_PER_CALL = 5;
const WINDOW_MS = 1_000;
const STILL_COUNTING = (WINDOW_MS + 2_000) / MS_PER_CALL;

/**
 * The microseconds of CPU for a call, when a new runtime's 64 agents share a budget on SQLite that has seen `past`
 * calls. A past that a round would outgrow is made again for each round.
 */
export async function prepare({ path, past }: { path: string; past: number }): Promise<Subject> {
  const store = sqliteStore({ path });
  let now = Date.now();
  const environment = { ...environmentOf(createRuntime({ store })), now: () => now };
  const effect: Effect = (refund) => {
    now += MS_PER_CALL;
    return instantEffect(refund);
  };
  function spend(budget: string, calls: number) {
    const guard = guardOn(store, effect, { environment, policy: budgetPolicy(budget, WINDOW_MS) });
    const runs = Math.ceil(calls / MEASURED_CALLS);
    return drive(guard, { agents: AGENTS, runs, calls: Math.ceil(calls / runs / AGENTS) });
  }
  async function agedBudget() {
    const budget = crypto.randomUUID();
    await spend(budget, past);
    return budget;
  }

  const lasting = past > MEASURED_CALLS ? await agedBudget() : undefined;
  return {
    async round() {
      const budget = lasting ?? (await agedBudget());
      const { spent } = await inspectBudget(createRuntime({ store, environment }), budget);
      if (Math.abs(spent - STILL_COUNTING) > AGENTS) throw new Error(`${spent} calls still count.`);
      return { value: (await cpuTimeOf(() => spend(budget, MEASURED_CALLS))) / MEASURED_CALLS };
    },
    close: () => store.close(),
  };
}
