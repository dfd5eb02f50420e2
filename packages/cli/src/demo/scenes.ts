import { generateKeyPairSync, type KeyObject } from "node:crypto";
import { isOncewardError, signApproval } from "@onceward/core";
import type { AgentProcess } from "./agent-process.ts";
import { dollars, heading, Surprise, say, show, showLedger } from "./narration.ts";
import type { PaymentService, Refund } from "./payment-service.ts";

export interface Stage {
  payments: PaymentService;
  /** The finance lead's private key, which no agent has. */
  approverKey: KeyObject;
  startAgent(runId: string, leaseMs?: number): AgentProcess;
}

// The restart has to wait this lease out, so it is shorter than the default.
const DOOMED_LEASE_MS = 4_000;

export async function crashWithoutOnceward(stage: Stage): Promise<void> {
  heading("1. A crash without Onceward");
  const refund = { orderId: "A1", cents: 4_000, note: "Arrived broken" };
  await crashAfterPaying(stage, stage.startAgent("ticket-1"), refund, (agent) => agent.ask("payDirectly", refund));

  const agent = stage.startAgent("ticket-1");
  await agent.ask("payDirectly", refund);
  say(`It restarts (pid ${agent.pid}), knows of no refund, and pays again.`);
  showLedger(stage.payments.paymentsFor(refund.orderId), [refund.cents, refund.cents]);
}

export async function crashWithOnceward(stage: Stage): Promise<void> {
  heading("2. The same crash with Onceward");
  const refund = { orderId: "B2", cents: 4_000, note: "Arrived broken" };
  const doomed = stage.startAgent("ticket-2", DOOMED_LEASE_MS);
  await crashAfterPaying(stage, doomed, refund, (agent) => agent.ask("refund", "call_1", refund));

  const agent = stage.startAgent("ticket-2");
  say(`It restarts (pid ${agent.pid}), and waits for the dead process's lease to lapse.`);
  show("Nobody knows whether it paid, so the run is", (await agent.ask("resume")).status, "BLOCKED_NEEDS_GATE");
  show("The model retries under a new call id:", (await agent.ask("refund", "call_2", refund)).status, "blocked");
  const reworded = await agent.ask("refund", "call_3", { ...refund, note: "Damaged in transit" });
  show("It retries with reworded arguments:", reworded.status, "blocked");
  show("The reconciler finds the payment, so the run is", (await agent.ask("resumeWithTools")).status, "READY");
  const retry = await agent.ask("refund", "call_4", refund);
  show("One more retry gets that payment back:", retry.status, "succeeded");
  showLedger(stage.payments.paymentsFor(refund.orderId), [refund.cents]);
}

export async function largeRefund({ payments, approverKey, startAgent }: Stage): Promise<void> {
  heading("3. A refund that needs approval");
  const refund = { orderId: "C3", cents: 90_000, note: "Never arrived" };
  const asker = startAgent("ticket-3");
  const asked = await asker.ask("refund", "call_1", refund);
  show(`The agent (pid ${asker.pid}) asks to refund ${dollars(refund.cents)}:`, asked.status, "awaiting-approval");

  const signWith = (privateKey: KeyObject) =>
    signApproval(asked.request, { decision: "approve", actor: "finance-lead", privateKey });
  const forged = await asker.ask("submitApproval", signWith(generateKeyPairSync("ed25519").privateKey)).catch(refusal);
  show("Someone forges the finance lead's approval:", forged.status, "approval-rejected");
  const approval = signWith(approverKey);
  show("The finance lead signs it:", (await asker.ask("submitApproval", approval)).status, "approved");
  const raised = { ...refund, cents: 900_000 };
  const changed = await asker.ask("refund", "call_1", raised);
  show(`The approved call comes back asking for ${dollars(raised.cents)}:`, changed.status, "conflict");
  await asker.kill();
  showLedger(payments.paymentsFor(refund.orderId), []);

  const worker = startAgent("ticket-3");
  const { outcomes } = await worker.ask("resumeWithTools");
  show(`Another process (pid ${worker.pid}) runs what was approved:`, outcomes[0]?.status, "succeeded");
  await worker.ask("submitApproval", approval);
  await worker.ask("refund", "call_1", refund);
  say("The same approval and the same call are then sent again.");
  showLedger(payments.paymentsFor(refund.orderId), [refund.cents]);
}

async function crashAfterPaying(
  { payments }: Stage,
  agent: AgentProcess,
  refund: Refund,
  pay: (agent: AgentProcess) => Promise<unknown>,
): Promise<void> {
  payments.afterNextPayment(() => agent.kill());
  const answer = await pay(agent).catch((error) => {
    if (payments.paymentsFor(refund.orderId).length === 0) throw error;
  });
  if (answer) throw new Surprise(`The agent should have died paying, and answered ${JSON.stringify(answer)}.`);
  say(`The agent (pid ${agent.pid}) refunds ${dollars(refund.cents)}, and gets SIGKILL before the reply.`);
}

function refusal(error: unknown): { status: string } {
  if (isOncewardError(error)) return { status: error.code };
  throw error;
}
