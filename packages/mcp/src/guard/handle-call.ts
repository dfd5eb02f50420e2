import { callTool, defineTool, inspectCall, isOncewardError, type Outcome, openTrajectory } from "@onceward/core";
import { sleep } from "@onceward/core/adapter";
import { MAX_DELAY_MS } from "../config/settings.ts";
import { NOBODY, WAITING } from "../log/ledger-state.ts";
import type { ServerLog } from "../log/server-log.ts";
import type { Upkeep } from "../log/upkeep.ts";
import { type Action, keyMakerOf } from "./action.ts";
import { type Claim, claim } from "./claim.ts";
import type { Exchange } from "./exchange.ts";
import { faultReply, replyFor } from "./reply.ts";

const WAIT_MS = 1_000;
const POLL_MS = 100;

/** What the calls of one guard share. */
export interface GuardContext {
  log: ServerLog;
  upkeep: Upkeep;
  storeFlags: readonly string[];
}

/** The whole order of a call: claim, run or replay, reply, and note whether the host got that. It never rejects. */
export async function handleCall(context: GuardContext, action: Action, exchange: Exchange): Promise<void> {
  const { log, upkeep } = context;
  const { ledger } = log;
  let claimed: Claim | undefined;
  async function take(): Promise<Claim> {
    const taken = await claim(log, action, exchange);
    exchange.onNewHost = (host) => void (action.isWrite && ledger.owe(taken.owed, host));
    upkeep.tidy(taken.rolled);
    return taken;
  }

  let pickUp: Promise<unknown> | undefined;
  try {
    claimed = await take();
    let outcome: Outcome;
    try {
      outcome = await awaitOutcome(log, action, exchange, claimed);
    } catch (error) {
      if (!isOncewardError(error, "run-closed")) throw error;
      await ledger.leaveRun(claimed.owed.run);
      ledger.held.delete(claimed.owed.call);
      claimed = await take();
      outcome = await awaitOutcome(log, action, exchange, claimed);
    }
    exchange.close();
    ({ pickUp } = await deliver(context, action, exchange, claimed, await withHoldersEdit(log, outcome)));
  } catch (error) {
    exchange.close();
    await Promise.all(exchange.asks.map((ask) => ask.answer(faultReply(ask, error))));
  } finally {
    const letGo = () => claimed && ledger.held.delete(claimed.owed.call);
    if (pickUp) void pickUp.then(letGo);
    else letGo();
    upkeep.tidy();
  }
}

/** Asks again while another process is in the way and the host still waits. */
async function awaitOutcome(log: ServerLog, action: Action, exchange: Exchange, claimed: Claim): Promise<Outcome> {
  const { environment, limits } = log;
  const giveUpAt = environment.now() + limits.busyForMs;
  for (let { details } = claimed; ; details = await log.detailsOf(claimed.owed)) {
    const outcome = await attempt(log, action, exchange, { ...claimed, details });
    if (outcome.status !== "in-progress" || !exchange.waiter || environment.now() >= giveUpAt) return outcome;
    exchange.passTurns();
    await sleep(environment, POLL_MS);
  }
}

async function attempt(log: ServerLog, action: Action, exchange: Exchange, { owed, details }: Claim): Promise<Outcome> {
  const toolCallId = owed.call;
  const busy: Outcome = { status: "in-progress", reason: "Another process is running a write.", toolCallId };
  if (!details || ["unstarted", "awaiting-approval", "approved", "running"].includes(details.status)) {
    if (!exchange.waiter) return busy;
    if (action.isWrite && details?.status !== "running") {
      const { blockedBy, isBusy } = await log.obstaclesTo(owed, exchange.host);
      if (blockedBy.length > 0) return { status: "blocked", blockedBy, toolCallId };
      if (isBusy) return busy;
    }
  }
  const tool = defineTool({
    name: action.tool,
    effect: action.effect,
    key: keyMakerOf(action),
    // It is for the host to say how long a tool may take.
    timeoutMs: MAX_DELAY_MS,
    execute(args) {
      // A call that any host could take up is this one's once it starts it.
      if (action.isWrite && owed.holder !== exchange.host.id) void log.ledger.owe(owed, exchange.host);
      return exchange.run(args, details?.approval !== undefined);
    },
  });
  return callTool(log.trajectoryOf(owed), tool, action.args, {
    toolCallId,
    // The ledger has told retries from repeats already, and one host from another.
    repeat: true,
    alongside: !exchange.host.isAnonymous,
    signal: exchange.signal,
    waitMs: WAIT_MS,
  });
}

/** A key's holder may have run with edited arguments, and the model must not think that its own were used. */
async function withHoldersEdit({ runtime, tenant }: ServerLog, outcome: Outcome): Promise<Outcome> {
  if (outcome.status !== "succeeded" || !outcome.duplicateOf || outcome.editedArgs !== undefined) return outcome;
  const { runId, toolCallId } = outcome.duplicateOf;
  // Its run may have been pruned, and the replay stands all the same.
  const holder = await inspectCall(openTrajectory(runtime, runId, { tenant }), toolCallId).catch(() => undefined);
  return holder?.editedBy ? { ...outcome, editedArgs: holder.args } : outcome;
}

/** `pickUp` is there while a host has yet to fetch the result of its task. */
async function deliver(
  { log, storeFlags }: GuardContext,
  action: Action,
  exchange: Exchange,
  { owed, isNew, details }: Claim,
  outcome: Outcome,
): Promise<{ pickUp?: Promise<unknown> }> {
  const { ledger } = log;
  const { asks, sent } = exchange;
  const { status } = outcome;
  // Before the reply, so that the request is there for whichever host asks next.
  if (status === "awaiting-approval") await ledger.owe(owed, WAITING);

  const scope = { action, trajectory: log.trajectoryOf(owed), storeFlags };
  const got = await Promise.all(asks.map((ask) => ask.answer(replyFor(ask, outcome, sent, scope))));
  const takers = asks.filter((ask, index) => got[index] && !ask.isCancelled);

  const isFinal =
    ["succeeded", "failed", "cancelled", "conflict"].includes(status) || (status === "denied" && !outcome.retryable);
  if (!isFinal) {
    if (sent || status === "awaiting-approval") return {};
    // Nothing came of it and nothing is pending, so a retry has nothing to find.
    if (isNew && action.isWrite && (status === "blocked" || status === "in-progress")) await ledger.settle(owed);
    // An approval is for any host to use.
    else if (details?.approval && details.attempts.length === 0) await ledger.owe(owed, NOBODY);
    return {};
  }
  // A success can be disputed, and later runs learn of a block from the ledger alone.
  if (details?.error && (await log.isInDoubt(owed).catch(() => true))) return {};
  if (!action.isWrite || status === "failed") {
    if (action.isWrite || !isNew) await ledger.settle(owed);
    return {};
  }
  if (takers.length === 0) return {};

  const fetched = takers.map((ask) => ask.taskFetched);
  if (fetched.every((each) => each !== undefined)) {
    return { pickUp: Promise.race(fetched).then((isFetched) => (isFetched ? ledger.settle(owed) : undefined)) };
  }
  for (const ask of takers) {
    ask.onGone = () => {
      if (takers.every((taker) => taker.isCancelled)) void ledger.owe(owed, ask.host);
    };
  }
  await ledger.settle(owed);
  return {};
}
