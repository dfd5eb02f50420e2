import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { allowAll, createRuntime, defineTool, openTrajectory } from "@onceward/core";

/** A refund tool whose effect is a line in a ledger file, which outlives the process that wrote it. */
export function refundsIn(ledger: string, afterEffect = () => {}) {
  const paid = () => (existsSync(ledger) ? readFileSync(ledger, "utf8").trimEnd().split("\n") : []);
  const refund = defineTool({
    name: "refund",
    effect: "NON_IDEMPOTENT_WRITE",
    async execute({ order }) {
      appendFileSync(ledger, `${order}\n`);
      await afterEffect();
      return `refunded ${order}`;
    },
    reconcile: ({ order }) => (paid().includes(order) ? { status: "applied", result: "found" } : { status: "unknown" }),
  });
  return { refund, paid };
}

/** A run, as a new runtime sees it. */
export const runOn = (store, options = {}, runId = "ticket") =>
  openTrajectory(createRuntime({ store, policy: allowAll, ...options }), runId);
