// Books its trips side by side against one budget, undoes those that are called off, and exits once all have ended.
import { setTimeout as sleep } from "node:timers/promises";
import {
  callTool,
  createRuntime,
  defineTool,
  isOncewardError,
  openTrajectory,
  policy,
  resume,
  type ToolContext,
  undoRun,
} from "@onceward/core";
import { openStore } from "../open-store.ts";
import { LEASE_MS, SETTLE_MS } from "../protocol.ts";
import { paymentsClient } from "../worker/payments-client.ts";
import { BUDGET, bookingId, ITEMS, isCalledOff, refundId, type TripSettings } from "./plan.ts";

const { store: address, paymentsUrl, trips, limit }: TripSettings = JSON.parse(process.argv[2] as string);
const payments = paymentsClient(paymentsUrl);

async function reconcile(_args: unknown, context: ToolContext) {
  const result = await payments.find(context);
  return result ? ({ status: "applied", result } as const) : ({ status: "not-applied" } as const);
}

const book = defineTool({
  name: "book",
  effect: "NON_IDEMPOTENT_WRITE",
  execute: ({ orderId }: { orderId: string }, context) => payments.pay(orderId, context),
  reconcile,
  undo: { execute: ({ result }, context) => payments.pay(refundId(result.orderId), context), reconcile },
});

const capped = policy("trips", "1.0.0", ({ tool }) =>
  tool === "book"
    ? { decision: "allow", budgets: [{ name: BUDGET, amount: 1, limit, windowMs: 86_400_000 }] }
    : "allow",
);
const store = await openStore(address);
const runtime = createRuntime({ store, policy: capped, leaseMs: LEASE_MS, settleMs: SETTLE_MS });

/** Says whether the trip has ended. */
async function travel(trip: number): Promise<boolean> {
  const run = openTrajectory(runtime, `trip-${trip}`);
  await resume(run, { tools: [book] });
  for (const item of ITEMS) {
    const outcome = await callTool(run, book, { orderId: bookingId(trip, item) }, { toolCallId: item });
    if (outcome.status !== "succeeded" && !(outcome.status === "denied" && !outcome.retryable)) return false;
  }
  return (
    !isCalledOff(trip) || (await undoRun(run, { id: "called-off", tools: [book], actor: "agent" })).status === "undone"
  );
}

const queue = trips.values();
async function travelAll(): Promise<void> {
  const tryAgain = (error: unknown) => (isOncewardError(error, "store-unavailable") ? false : Promise.reject(error));
  for (const trip of queue) while (!(await travel(trip).catch(tryAgain))) await sleep(SETTLE_MS);
}
await Promise.all([travelAll(), travelAll()]);
await store.close();
