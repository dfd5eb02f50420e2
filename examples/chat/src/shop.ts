// What the server and the worker have in common: the tool, the policy and the journal.
import { callContext, type Settings } from "@onceward/ai-sdk";
import { createRuntime, ed25519Authenticator, policy } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { tool } from "ai";
import { z } from "zod";
import { dataFile, readSecrets } from "./data-folder.ts";
import { findPayment, pay } from "./payments.ts";

export const tools = {
  refund: tool({
    description: "Refunds whole dollars on an order",
    inputSchema: z.object({ order: z.string(), dollars: z.int().positive() }),
    async execute({ order, dollars }) {
      await pay({ reference: callContext().idempotencyKey, order, dollars });
      return { refunded: dollars };
    },
  }),
};

export const settings: Settings<typeof tools> = {
  refund: {
    reconcile(_args, { idempotencyKey }) {
      const payment = findPayment(idempotencyKey);
      return payment ? { status: "applied", result: { refunded: payment.dollars } } : { status: "not-applied" };
    },
  },
};

const FINANCE = [{ group: "finance" }];

const refundPolicy = policy("refunds", "1.0.0", ({ args, principal }) => {
  if (principal === undefined) return "deny";
  if (args.dollars <= 100) return "allow";
  if (args.dollars <= 1_000) return { decision: "require-approval", approvers: [principal] };
  return { decision: "require-approval", approvers: [[principal], FINANCE, FINANCE], editable: ["dollars"] };
});

export const secrets = readSecrets();

/** The shop vouches with its own key for the people that it has signed in. */
export const signer = { issuer: "shop", privateKey: secrets.privateKey };

export const runtime = createRuntime({
  store: sqliteStore({ path: dataFile("journal.db") }),
  policy: refundPolicy,
  authenticator: ed25519Authenticator({}, { issuers: { shop: secrets.publicKey } }),
  notices: true,
  // Short, so that nobody waits long after a kill.
  leaseMs: 4_000,
  settleMs: 1_000,
});
