import { setTimeout as sleep } from "node:timers/promises";
import { callTool, defineTool, isOncewardError, type Outcome } from "@onceward/core";
import { type GuardLimits, MAX_DELAY_MS } from "../config/settings.ts";
import { doubtsOf, type ServerLog } from "../log/server-log.ts";
import { type Action, keyMakerOf } from "./action.ts";
import { type Claim, claim } from "./claim.ts";
import type { Exchange } from "./exchange.ts";
import { faultReply, replyFor } from "./reply.ts";

const WAIT_MS = 1_000;
const POLL_MS = 100;

/** What the calls of one guard share. */
export interface GuardContext {
  log: ServerLog;
  limits: GuardLimits;
  /** The ids of the calls that this process is working on. */
  held: Set<string>;
  storeFlags: readonly string[];
}

/** The whole order of a call: claim, run or replay, reply, and note whether the host got that. It never rejects. */
export async function fly(context: GuardContext, action: Action, exchange: Exchange): Promise<void> {
  const { log, held } = context;
  let claimed: Claim | undefined;
  try {
    const take = () => claim(log, action, held, () => passTurns(exchange));
    claimed = await take();
    let outcome: Outcome;
    try {
      outcome = await awaitOutcome(context, action, exchange, claimed);
    } catch (error) {
      if (!isOncewardError(error, "run-closed")) throw error;
      await log.ledger.leave(claimed.owed.run);
      held.delete(claimed.owed.call);
      claimed = await take();
      outcome = await awaitOutcome(context, action, exchange, claimed);
    }
    exchange.close();
    await deliver(context, action, exchange, claimed, outcome);
  } catch (error) {
    exchange.close();
    await Promise.all(exchange.asks.map((ask) => ask.answer(faultReply(ask, error))));
  } finally {
    if (claimed) held.delete(claimed.owed.call);
  }
}

/** A call that has to wait does not hold up those behind it. */
function passTurns({ asks }: Exchange): void {
  for (const ask of asks) ask.passTurn();
}

/** Asks again while another process is in the way and the host still waits. */
async function awaitOutcome(context: GuardContext, action: Action, exchange: Exchange, claimed: Claim) {
  const giveUpAt = Date.now() + Math.max(context.limits.lateReplyMs, 60_000);
  for (let { details } = claimed; ; details = await context.log.detailsOf(claimed.owed)) {
    const outcome = await attempt(context, action, exchange, { ...claimed, details });
    if (outcome.status !== "in-progress" || !exchange.waiter || Date.now() >= giveUpAt) return outcome;
    passTurns(exchange);
    await sleep(POLL_MS);
  }
}

async function attempt({ log, held }: GuardContext, action: Action, exchange: Exchange, { owed, details }: Claim) {
  const toolCallId = owed.call;
  const busy: Outcome = { status: "in-progress", reason: "Another process is running a write.", toolCallId };
  if (!details || ["unstarted", "awaiting-approval", "approved", "running"].includes(details.status)) {
    if (!exchange.waiter) return busy;
    if (action.isWrite && details?.status !== "running") {
      const { blockedBy, isBusy } = await log.obstaclesTo(owed, held);
      if (blockedBy.length > 0) return { status: "blocked", blockedBy, toolCallId } satisfies Outcome;
      if (isBusy) return busy;
    }
  }
  const tool = defineTool({
    name: action.tool,
    effect: action.effect,
    key: keyMakerOf(action),
    // It is for the host to say how long a tool may take.
    timeoutMs: MAX_DELAY_MS,
    execute: () => exchange.run(details?.approval !== undefined),
  });
  // The ledger has told retries from repeats already, so core is not to look for a twin.
  const options = { toolCallId, repeat: true, signal: exchange.signal, waitMs: WAIT_MS };
  return callTool(log.trajectoryOf(owed), tool, action.args, options);
}

async function deliver(context: GuardContext, action: Action, exchange: Exchange, claimed: Claim, outcome: Outcome) {
  const { ledger } = context.log;
  const { owed, isNew, details } = claimed;
  if (!action.isWrite && outcome.status === "awaiting-approval") await ledger.owe(owed);

  const scope = { action, trajectory: context.log.trajectoryOf(owed), storeFlags: context.storeFlags };
  const { asks, sent } = exchange;
  const got = await Promise.all(asks.map((ask) => ask.answer(replyFor(ask, outcome, sent, scope))));
  const takers = asks.filter((ask, index) => got[index] && !ask.isCancelled);

  // Later runs learn of a block from the ledger alone.
  if (details && doubtsOf(details).length > 0) return;
  const isFinal =
    ["succeeded", "failed", "cancelled", "conflict"].includes(outcome.status) ||
    (outcome.status === "denied" && !outcome.retryable);
  if (!action.isWrite) return isFinal && !isNew ? ledger.settle(owed) : undefined;
  // Nothing came of it and nothing is pending, so a retry has nothing to find.
  const wasHeldBack = isNew && !sent && (outcome.status === "blocked" || outcome.status === "in-progress");
  if (outcome.status === "failed" || wasHeldBack) return ledger.settle(owed);
  if (!isFinal || takers.length === 0) return;

  for (const ask of takers) {
    ask.onGone = () => {
      if (takers.every((taker) => taker.isCancelled)) void ledger.owe(owed);
    };
  }
  await ledger.settle(owed);
}
