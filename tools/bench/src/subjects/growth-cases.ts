import { setImmediate as nextTurn } from "node:timers/promises";
import {
  allowAll,
  callTool,
  createRuntime,
  defineTool,
  listPending,
  NotAppliedError,
  type Outcome,
  openTrajectory,
  type PolicyEvaluationPort,
  policy,
  type Store,
  type ToolDefinition,
} from "@onceward/core";

/** Work that would be easy to make quadratic. */
export interface GrowthCase {
  title: string;
  /** The smaller of its two sizes, in calls. */
  calls: number;
  play(store: Store, calls: number): Promise<unknown>;
}

// At the larger sizes, a slow machine would keep a call queued for longer than the default lease and deadlines.
const PATIENCE_MS = 10 * 60_000;
const LARGE = "x".repeat(15_000);
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** A new runtime with one write. Each call must end as `expected`. */
function worker(
  store: Store,
  definition: Partial<ToolDefinition>,
  expected: Outcome["status"] = "succeeded",
  rule: PolicyEvaluationPort = allowAll,
) {
  const runtime = createRuntime({ store, policy: rule, leaseMs: PATIENCE_MS, limits: { portTimeoutMs: PATIENCE_MS } });
  const tool = defineTool({ name: "work", effect: "NON_IDEMPOTENT_WRITE", execute: () => nextTurn(), ...definition });
  return async (runId: string, args: object) => {
    const { status } = await callTool(openTrajectory(runtime, runId), tool, args, { waitMs: PATIENCE_MS });
    if (status !== expected) throw new Error(`A call was ${status}, and not ${expected}.`);
  };
}

async function converse(store: Store, conversations: number, turns: number): Promise<void> {
  const call = worker(store, { execute: () => LARGE });
  for (let turn = 0; turn < turns; turn++) {
    for (let chat = 0; chat < conversations; chat++) await call(`chat-${chat}`, { turn });
  }
}

export const GROWTH_CASES = {
  parallel: {
    title: "Parallel writes in one run",
    calls: 5_000,
    play(store, calls) {
      const call = worker(store, {});
      return Promise.all(times(calls, (index) => call("batch", { index })));
    },
  },
  approvals: {
    title: "Approvals in one run, and their list",
    calls: 500,
    async play(store, calls) {
      const call = worker(
        store,
        {},
        "awaiting-approval",
        policy("ask", "1.0.0", () => "require-approval"),
      );
      for (let index = 0; index < calls; index++) await call("batch", { index });
      const { items } = await listPending(createRuntime({ store }));
      if (items.length !== calls) throw new Error(`${items.length} of ${calls} approvals were listed.`);
    },
  },
  declined: {
    title: "One key, declined again and again",
    calls: 1_000,
    async play(store, calls) {
      const execute = () => Promise.reject(new NotAppliedError("The card was declined."));
      const call = worker(store, { key: () => "order-1", execute }, "failed");
      for (let index = 0; index < calls; index++) await call(`try-${index}`, {});
    },
  },
  gate: {
    title: "One gate, raced by all",
    calls: 300,
    play(store, calls) {
      const call = worker(store, { concurrency: { resource: () => "ledger", mode: "exclusive" } });
      return Promise.all(times(calls, (index) => call(`racer-${index}`, {})));
    },
  },
  "large-run": {
    title: "One run of 15 KB results, then read cold",
    calls: 4_000,
    async play(store, calls) {
      const call = worker(store, { execute: () => LARGE });
      for (let index = 0; index < calls; index++) await call("long", { index });
      await worker(store, {})("long", {});
    },
  },
  "longer-chats": {
    title: "300 conversations, of 5 and 50 calls",
    calls: 1_500,
    play: (store, calls) => converse(store, 300, calls / 300),
  },
  "more-chats": {
    title: "300 and 3,000 conversations, of 5 calls",
    calls: 1_500,
    play: (store, calls) => converse(store, calls / 5, 5),
  },
} satisfies Record<string, GrowthCase>;
