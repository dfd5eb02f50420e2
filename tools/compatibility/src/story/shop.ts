// The application that writes the fixtures and takes them up again. Released fixtures depend on its names and values.
import { createHash, createPrivateKey, createPublicKey } from "node:crypto";
import {
  type ApprovalRequest,
  ed25519Authenticator,
  policy,
  type RuntimeOptions,
  type Store,
  signApproval,
  type ToolDefinition,
} from "@onceward/core";
import { today } from "../releases.ts";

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

// These keys guard nothing, so they come from plain words.
const bytesFrom = (words: string) => createHash("sha256").update(words).digest();
const ED25519_PKCS8_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");
const key = Buffer.concat([ED25519_PKCS8_HEADER, bytesFrom("fixture approver")]);
const privateKey = createPrivateKey({ key, format: "der", type: "pkcs8" });
const ENCRYPTION_KEYS = [{ id: "fixture", key: bytesFrom("fixture encryption") }];

export const authenticator = ed25519Authenticator({ "finance-lead": createPublicKey(privateKey) });
export const approve = (request: ApprovalRequest) =>
  signApproval(request, { decision: "approve", actor: "finance-lead", privateKey, reason: "Checked the order" });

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
