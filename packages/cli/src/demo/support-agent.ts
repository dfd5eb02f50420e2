import {
  type ApprovalDecision,
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  openTrajectory,
  policy,
  resume,
  submitApproval,
} from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import type { Payment, Refund } from "./payment-service.ts";

export interface AgentSettings {
  paymentsUrl: string;
  journalPath: string;
  /** The finance lead's public key. */
  approverKey: string;
  runId: string;
  leaseMs?: number;
}

export type SupportAgent = ReturnType<typeof supportAgent>;

/** What a support agent can do about one ticket. The scenes play its model. */
export function supportAgent({ paymentsUrl, journalPath, approverKey, runId, leaseMs }: AgentSettings) {
  async function request(path: string, init: RequestInit): Promise<Payment | null> {
    const response = await fetch(paymentsUrl + path, init);
    if (!response.ok) throw new Error(`The payment service answered ${response.status}.`);
    return (await response.json()) as Payment | null;
  }
  const pay = (payment: Payment, signal?: AbortSignal) =>
    request("/payments", { method: "POST", body: JSON.stringify(payment), signal });

  const refund = defineTool({
    name: "refund",
    effect: "NON_IDEMPOTENT_WRITE",
    key: (args: Refund) => args.orderId,
    execute: (args, { idempotencyKey, signal }) => pay({ ...args, reference: idempotencyKey }, signal),
    async reconcile(_args, { idempotencyKey, signal }) {
      const found = await request(`/payments/${idempotencyKey}`, { signal });
      return found ? { status: "applied", result: found } : { status: "not-applied" };
    },
  });

  const runtime = createRuntime({
    store: sqliteStore({ path: journalPath, create: false }),
    policy: policy<Refund>("shop.refunds", "1.0.0", ({ args }) => (args.cents > 10_000 ? "require-approval" : "allow")),
    authenticator: ed25519Authenticator({ "finance-lead": approverKey }),
    leaseMs,
  });
  const trajectory = openTrajectory(runtime, runId);

  return {
    payDirectly: (args: Refund) => pay(args),
    refund: (toolCallId: string, args: Refund) => callTool(trajectory, refund, args, { toolCallId }),
    resume: () => resume(trajectory),
    resumeWithTools: () => resume(trajectory, { tools: [refund] }),
    submitApproval: (decision: ApprovalDecision) => submitApproval(trajectory, decision),
  };
}
