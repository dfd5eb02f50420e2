import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import {
  callTool,
  cancelCall,
  commitStep,
  execTool,
  NotAppliedError,
  type Outcome,
  recordStep,
  resolveCall,
  type Store,
  sealDecision,
  submitApproval,
  type ToolEvent,
} from "@onceward/core";
import { twoDaysAgo } from "./clocks.ts";
import { approve, HISTORY_RUN, ORDERS, shop } from "./shop.ts";

export const EMAIL = { tool: "send_email", args: { to: "customer", body: "Your refund is on its way." } };

/** Writes one finished run, in which calls end in every way. */
export async function writeHistoryRun(store: Store): Promise<void> {
  await writeApprovals(store);
  await writeAttempts(store);

  const { run, refund } = shop(store);
  const history = run(HISTORY_RUN);
  await recordStep(history, "turn-1", () => ({ text: "I will refund A1." }));
  await callTool(history, refund(), ORDERS.paid, { toolCallId: "paid", facts: { channel: "chat" } });
  await callTool(history, refund(), ORDERS.paid, { toolCallId: "twin" });
  const seal = await sealDecision(history, EMAIL, "NON_IDEMPOTENT_WRITE");
  await commitStep(history, seal, await execTool(history, seal, () => ({ messageId: "m-1" })), { latencyMs: 12 });
}

async function writeApprovals(store: Store): Promise<void> {
  const ask = (worker: ReturnType<typeof shop>, toolCallId: string, version = "1") => {
    const order = { orderId: toolCallId, cents: 50_000 };
    return callTool(worker.run(HISTORY_RUN), worker.refund({ version }), order, { toolCallId });
  };
  const worker = shop(store);
  const history = worker.run(HISTORY_RUN);
  const grant = (outcome: Outcome) => {
    assert.equal(outcome.status, "awaiting-approval");
    return submitApproval(history, approve(outcome.request));
  };

  await ask(shop(store, { environment: twoDaysAgo }), "expired");
  await ask(worker, "expired");

  await ask(worker, "cancelled");
  await cancelCall(history, "cancelled", { actor: "on-call", reason: "The customer withdrew it" });

  await ask(worker, "approved");
  await grant(await ask(worker, "approved", "2"));
  const doubter = shop(store, {
    authenticator: { verify: () => ({ authenticated: false, reason: "an unknown key" }) },
  });
  await ask(doubter, "approved", "2");
  await grant(await ask(worker, "approved", "2"));
  await ask(worker, "approved", "2");
}

async function writeAttempts(store: Store): Promise<void> {
  const written = new EventEmitter();
  const events = { emit: ({ type }: ToolEvent) => written.emit(type) };
  const { run, refund } = shop(store, { leaseMs: 6_000, events });
  const history = run(HISTORY_RUN);
  const attempt = (toolCallId: string, execute: () => unknown, signal?: AbortSignal) =>
    callTool(history, refund({ execute }), { orderId: toolCallId, cents: 500 }, { toolCallId, signal });

  await attempt("slow", () => once(written, "HEARTBEAT"));
  await attempt("declined", () => Promise.reject(new NotAppliedError("The card is closed.")));

  await attempt("resolved", () => Promise.reject(new Error("The connection was reset.")));
  const answer = { status: "applied", actor: "on-call", result: { refunded: "resolved" } } as const;
  await resolveCall(history, { toolCallId: "resolved", attempt: 1 }, answer);

  await attempt("abandoned", () => Promise.reject(new Error("The provider has closed.")));
  await resolveCall(history, { toolCallId: "abandoned", attempt: 1 }, { status: "abandoned", actor: "on-call" });

  const caller = new AbortController();
  written.once("START", () => caller.abort());
  await attempt("not-started", () => assert.fail("It was aborted before it could be invoked."), caller.signal);
}
