import { setTimeout as sleep } from "node:timers/promises";
import { cancelCall, inspect, type Receipt, resume, type Tool } from "@onceward/core";
import type { GuardedRun } from "@onceward-dev/agent-guard";
import type { Confirmations } from "./confirmations.ts";
import { replacedTurns, type Turn } from "./turns.ts";

/** One request of a chat. */
export interface ChatContext {
  run: Pick<GuardedRun<unknown>, "trajectory" | "calls"> & { steps: Pick<GuardedRun<unknown>["steps"], "originOf"> };
  tools: ReadonlyMap<string, Tool>;
  turn: Turn;
  confirmations: Confirmations;
  /** The calls that the page was asking the user to confirm when they wrote their last message. */
  asking: Set<string>;
}

const POLL_MS = 100;
const REPLACED = "The user edited or regenerated the message that led to it.";
const PASSED_OVER = "The user went on without it.";

export const isUnstarted = ({ status }: Receipt) => ["unstarted", "awaiting-approval", "approved"].includes(status);

/** Cancels what the user has taken back, waits a little for what is running, and recovers the rest. */
export async function settleCalls(chat: ChatContext, waitMs: number): Promise<Receipt[]> {
  const { trajectory } = chat.run;
  let { receipts } = await inspect(trajectory);
  const replaced = await replacedTurns(trajectory);
  for (const receipt of receipts.filter(isUnstarted)) {
    const origin = await chat.run.steps.originOf(receipt.toolCallId);
    const isEarlier = typeof origin === "number" && origin < chat.turn.number;
    if (replaced.has(origin)) await cancel(chat, receipt.toolCallId, REPLACED);
    else if (isEarlier && (await isPassedOver(chat, receipt))) await cancel(chat, receipt.toolCallId, PASSED_OVER);
  }

  const until = performance.now() + waitMs;
  while (receipts.some(({ status }) => status === "running") && performance.now() < until) {
    await sleep(POLL_MS);
    ({ receipts } = await inspect(trajectory));
  }
  const isOpen = receipts.some((receipt) => isUnstarted(receipt) || receipt.status === "unknown");
  return isOpen ? (await resume(trajectory, { tools: [...chat.tools.values()] })).receipts : receipts;
}

/** Closes a call whose turn is gone, unless it has started. A replay or a request that is still under way may bring one. */
export async function closeIfReplaced(chat: ChatContext, id: string): Promise<void> {
  const { trajectory, calls, steps } = chat.run;
  const origin = await steps.originOf(id);
  if (!(await replacedTurns(trajectory)).has(origin)) return;
  const call = await calls.find(id);
  if (!call) await calls.close(id);
  else if (isUnstarted(call)) await cancel(chat, call.toolCallId, REPLACED);
}

/** Whether a call of an earlier turn was the user's to move on, and they wrote something else. */
async function isPassedOver({ run, confirmations, asking }: ChatContext, receipt: Receipt): Promise<boolean> {
  if (receipt.status === "unstarted") return receipt.attempts.length === 0;
  if (![receipt.toolCallId, ...receipt.duplicates].some((id) => asking.has(id))) return false;
  const call = await run.calls.find(receipt.toolCallId);
  return call !== undefined && (call.awaitsChecks === true || confirmations.areNeededFor(call));
}

async function cancel({ run: { trajectory } }: ChatContext, id: string, reason: string): Promise<void> {
  await cancelCall(trajectory, id, { actor: trajectory.principal ?? "user", reason });
}
