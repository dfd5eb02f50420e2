// The application that writes the fixtures and takes them up again. Released fixtures depend on its names and values.
import {
  type ApprovalRequest,
  policy,
  type RuntimeOptions,
  type Store,
  signApproval,
  type ToolDefinition,
} from "@onceward/core";
import { today } from "../releases.ts";
import { authenticator, ENCRYPTION_KEYS, FINANCE_LEAD } from "./keys.ts";

export interface Order {
  orderId: string;
  cents: number;
  note?: string;
  due?: Date;
}

export const ORDERS = {
  paid: { orderId: "A1", cents: 500 },
  // Two chunks, and characters of every width for the cut between them.
  large: { orderId: "L1", cents: 500, note: "aé€𝄞".repeat(19_000) },
  pruned: { orderId: "P1", cents: 500, note: "p".repeat(17_000) },
  encrypted: { orderId: "E1", cents: 500, note: "confidential" },
  crashed: { orderId: "C1", cents: 500 },
  waiting: { orderId: "W1", cents: 50_000, due: new Date("2030-01-02T03:04:05.006Z") },
} satisfies Record<string, Order>;

/** Its name needs escaping. */
export const HISTORY_RUN = "ticket/42 100% é";
export const ENCRYPTED_TENANT = "vault";

export const approve = (request: ApprovalRequest) =>
  signApproval(request, {
    decision: "approve",
    actor: "finance-lead",
    privateKey: FINANCE_LEAD,
    reason: "Checked the order",
  });

const rules = policy<Order>("shop.refunds", "1.0.0", ({ args }) =>
  args.cents > 10_000 ? { decision: "require-approval", approvers: ["finance-lead"], reason: "Over 100" } : "allow",
);

export function shop(store: Store, options: Partial<RuntimeOptions> = {}, core = today) {
  const { createRuntime, defineTool, encryptedStore, openTrajectory } = core;
  const runtimeOn = (on: Store) => createRuntime({ store: on, policy: rules, authenticator, ...options });
  const [runtime, encrypting] = [runtimeOn(store), runtimeOn(encryptedStore(store, ENCRYPTION_KEYS))];
  const run = (runId: string, tenant = "acme") =>
    openTrajectory(tenant === ENCRYPTED_TENANT ? encrypting : runtime, runId, { tenant, principal: "support-agent" });

  const paid: Order[] = [];
  const refund = (changes: Partial<ToolDefinition<Order, unknown>> = {}) =>
    defineTool({
      name: "refund",
      effect: "NON_IDEMPOTENT_WRITE",
      key: ({ orderId }: Order) => orderId,
      execute(order: Order) {
        paid.push(order);
        return { refunded: order.orderId, note: order.note };
      },
      ...changes,
    });
  return { runtime, run, refund, paid };
}
