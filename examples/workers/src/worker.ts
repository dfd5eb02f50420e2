// The agent. Its workers share a store and an OPA, and know nothing of each other.
import { setTimeout as sleep } from "node:timers/promises";
import { callTool, createRuntime, defineTool, type Outcome, openTrajectory, resume } from "@onceward/core";
import { opaPolicy } from "@onceward/policy-opa";
import { ledgerAt, type Payment } from "./ledger.ts";
import { STORES, type StoreName } from "./open-store.ts";
import { FATAL_ORDER, TICKETS } from "./tickets.ts";

const MAX_TRIES = 10;
const ledger = ledgerAt(String(process.env.LEDGER_PATH));

const refund = defineTool({
  name: "refund",
  effect: "NON_IDEMPOTENT_WRITE",
  key: ({ orderId }: Omit<Payment, "reference">) => orderId,
  concurrency: { resource: () => "merchant-account", mode: "shared", limit: 2 },
  execute(args, { idempotencyKey }) {
    const payment = ledger.pay({ ...args, reference: idempotencyKey });
    if (args.orderId === FATAL_ORDER) process.kill(process.pid, "SIGKILL");
    return payment;
  },
  reconcile(_args, { idempotencyKey }) {
    const result = ledger.payments().find(({ reference }) => reference === idempotencyKey);
    return result ? { status: "applied", result } : { status: "not-applied" };
  },
});

const store = await STORES[process.env.STORE as StoreName]();
const policy = opaPolicy({ url: String(process.env.OPA_URL), path: "shop/refunds/decision" });
// A short lease, so that the killed worker is missed soon.
const runtime = createRuntime({ store, policy, leaseMs: 5_000 });

const mayChange = (outcome: Outcome) =>
  outcome.status === "blocked" || outcome.status === "in-progress" || ("retryable" in outcome && outcome.retryable);

for (const { id, ...args } of TICKETS) {
  const trajectory = openTrajectory(runtime, id, { principal: "support-agent" });
  for (let tries = 1; tries <= MAX_TRIES; tries++) {
    // Each call has a new random id, as it would from a model that is asked again.
    const outcome = await callTool(trajectory, refund, args);
    const replayed = outcome.status === "succeeded" && outcome.replayed;
    console.log(`${process.argv[2]} ${id} ${args.orderId} ${outcome.status}${replayed ? " (replayed)" : ""}`);
    if (!mayChange(outcome)) break;
    await resume(trajectory, { tools: [refund] });
    await sleep(100 * tries);
  }
}
await store.close();
