import { resolveCall, signApproval, submitApproval } from "@onceward/core";

const MINUTE = 60_000;

/** A run with an approval, a crash, a retry and a duplicate, beside others that need a person. */
export async function busyDay(shop) {
  const { clock, ask } = shop;
  const run = "ticket-4821";
  const wait = (ms) => {
    clock.at += ms;
  };
  const taking = (name, ms, effect = "NON_IDEMPOTENT_WRITE") => ({
    name,
    effect,
    execute: () => wait(ms) ?? { ok: true },
  });
  const refund = { orderId: "A-1042", cents: 24_900 };

  await shop.ago(38 * MINUTE, async () => {
    await ask(run, "call_1", { orderId: "A-1042" }, taking("look_up_order", 140, "READ_ONLY"));
    wait(60);
    const { request } = await ask(run, "call_2", refund);
    wait(11 * MINUTE);
    const signer = { decision: "approve", actor: "finance-lead", privateKey: shop.lead.privateKey };
    await submitApproval(shop.open(run), signApproval(request, { ...signer, reason: "Damaged in transit" }));
    wait(20);
    await shop.crash(run, "call_2", refund);
    wait(9 * MINUTE);
    const answer = { status: "not-applied", actor: "on-call", reason: "No refund under this key at the provider" };
    await resolveCall(shop.open(run), { toolCallId: "call_2", attempt: 1 }, answer);
    wait(20);
    await ask(run, "call_2", refund, taking("refund", 2_400));
    wait(40);
    await ask(run, "call_3", refund);
    wait(40);
    await ask(run, "call_4", { sku: "LAMP-7", quantity: 1 }, taking("restock", 310));
    wait(60);
    await shop.crash(run, "call_5", { to: "customer@example.com", template: "refund-issued" }, { name: "send_email" });
  });
  await shop.ago(52 * MINUTE, () => ask("ticket-4807", "call_1", { orderId: "A-0988", cents: 61_250 }));
  await shop.ago(6 * MINUTE, () => shop.lose("ticket-4830", "call_1", { orderId: "A-1077", cents: 1_800 }));
  await shop.ago(3 * MINUTE, () => ask("ticket-4833", "call_1", { orderId: "A-1081", cents: 14_000 }));
  await shop.ago(95 * MINUTE, () => ask("ticket-4799", "call_1", { orderId: "A-0961", cents: 900 }));
}
