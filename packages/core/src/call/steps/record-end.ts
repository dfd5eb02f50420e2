import { messageOf } from "../../errors/message-of.ts";
import { asStoreError, isOncewardError } from "../../errors/onceward-error.ts";
import { isWrite } from "../../format/effect-class.ts";
import type { Command } from "../../format/node.ts";
import { isLarge, type Payload, type ToolFailure } from "../../format/payload.ts";
import { toResultJson } from "../../format/result-json.ts";
import type { BareOutcome } from "../../ports/outcome.ts";
import type { CallRequest, Learned } from "../../rules/call-request.ts";
import { LEASE_RAN_LOW } from "../../rules/next-step.ts";
import type { Run, RunDraft } from "../../runtime/run.ts";
import type { Ticket } from "../../runtime/tickets.ts";
import { backoffMs, setDeadline, sleep } from "../../time/deadline.ts";

// A store that answers, and yet fails a large result this often, gets the observation without it.
const MAX_REFUSALS = 3;
const MAX_BACKOFF_MS = 2_000;
// With the back-off, about an hour.
const MAX_TRIES = 2_400;

/** Whatever goes wrong here, the caller gets the result. */
export async function recordResult(
  run: Run,
  { origin }: CallRequest,
  ticket: Ticket,
  returned: unknown,
): Promise<Learned> {
  const { tickets, limits } = run.engine;
  const { value: result, text, gaps, problem } = toResultJson(returned, limits.resultBytes);
  const { toolCallId: call, attempt } = ticket;
  // `execTool` leaves the observation to `commitStep`.
  const kind = origin === "execTool" ? "RESULT" : "OBSERVATION";
  const inline = problem === undefined ? run.payload({ result: text, gaps: gaps && JSON.stringify(gaps) }) : undefined;
  // Stored before the caller's wait begins, which a large result could use up on a healthy store.
  let payload: Payload | undefined =
    inline && isLarge(inline) ? await run.store(inline).catch(() => undefined) : inline;
  let refusals = 0;

  async function tryOnce() {
    try {
      if (inline) payload ??= await run.store(inline, true);
    } catch (error) {
      // This small write throws in an outage, even one of writes alone, which says nothing against the result.
      await run.transact((draft) => renewLease(draft, ticket), true);
      if (isOncewardError(error, "store-unavailable") && ++refusals < MAX_REFUSALS) return undefined;
    }
    const command: Command = payload ? { kind, call, attempt, payload } : { kind, call, attempt, omitted: true };
    return await run.transact((draft) => draft.apply(command), true);
  }

  const recording = persist(run, tryOnce).then(
    (): BareOutcome => {
      tickets.close(ticket);
      return { status: "succeeded", result, replayed: false, ...(gaps && { resultGaps: gaps }) };
    },
    (error): BareOutcome => {
      const reason = `The result of ${JSON.stringify(call)} in the run ${JSON.stringify(run.runId)} will not be recorded, so resolve its attempt ${attempt} as applied. ${messageOf(error)}`;
      tickets.lose(ticket);
      run.engine.environment.warn?.(reason, "unrecorded");
      return { status: "unrecorded", result, reason };
    },
  );
  return { outcome: (await awhile(run, recording)) ?? { status: "unrecorded", result } };
}

/** A read fails. A write fails only if it is proved not applied, and is otherwise unknown. */
export async function recordFailure(
  run: Run,
  { tool, signal, waitMs }: CallRequest,
  ticket: Ticket,
  error: ToolFailure,
): Promise<Learned> {
  const { toolCallId: call, attempt } = ticket;
  const writes = isWrite(tool.effect);
  const isUnknown = writes && error.code !== "not-applied";
  if (isUnknown) run.engine.tickets.markWrong(ticket);
  // Nothing waits for a read that was given up.
  if (!writes) ticket.isRunning = false;
  const payload = run.payload({ error: JSON.stringify(error) });
  const failure = { attempt: { runId: run.runId, toolCallId: call, attempt }, error, payload };
  const waitUntil = run.now() + waitMs;

  const command: Command =
    !writes && error.code === "aborted" && signal?.aborted
      ? { kind: "CANCELLATION", call, actor: "caller" }
      : {
          kind: isUnknown ? "UNKNOWN" : "FAILURE",
          call,
          attempt,
          payload,
        };
  if (await awhile(run, recordEnd(run, ticket, command)))
    return { read: "just-now", failure, waitUntil, mustBackOff: true };
  return {
    failure,
    outcome: writes ? { status: "blocked", blockedBy: [failure.attempt] } : { status: "failed", error },
  };
}

/** Tells the log at once that a write which still runs has lost its lease. */
export function recordLostLease(run: Run, ticket: Ticket, error: ToolFailure): void {
  const payload = run.payload({ error: JSON.stringify(error) });
  void recordEnd(run, ticket, { kind: "UNKNOWN", call: ticket.toolCallId, attempt: ticket.attempt, payload });
}

export async function recordNotStarted(run: Run, ticket: Ticket): Promise<Learned> {
  ticket.isRunning = false;
  const recording = recordEnd(run, ticket, { kind: "NOT_STARTED", call: ticket.toolCallId, attempt: ticket.attempt });
  return (await awhile(run, recording))
    ? { read: "just-now" }
    : { outcome: { status: "in-progress", reason: LEASE_RAN_LOW } };
}

/** The lease's new expiry, or false if the attempt can no longer be renewed. */
export function renewLease(
  draft: RunDraft,
  { toolCallId, attempt }: Ticket,
  forMs = draft.view.leaseMs,
): number | false {
  const expiresAt = draft.view.now + forMs;
  return draft.apply({ kind: "HEARTBEAT", call: toolCallId, attempt, expiresAt }) && expiresAt;
}

/** Says whether it is recorded. The ticket stays open while its tool still runs. */
async function recordEnd(run: Run, ticket: Ticket, command: Command): Promise<boolean> {
  const hasEnded = !ticket.isRunning;
  const tryOnce = () =>
    run.transact((draft) => {
      const attempt = draft.call(ticket.toolCallId).attempts[ticket.attempt - 1];
      // Its lease lapsed while it still ran, and settling must count from its real end.
      if (hasEnded && attempt?.status === "unknown" && attempt.expiresAt < draft.view.now) renewLease(draft, ticket, 0);
      draft.apply(command);
      return true;
    }, true);
  const isRecorded = await persist(run, tryOnce).catch(() => false);
  if (hasEnded) run.engine.tickets.close(ticket);
  return isRecorded;
}

/**
 * Keeps trying to record how an attempt ended, without keeping the process alive. `record` answers nothing to be tried
 * again. Rejects once that is hopeless.
 */
export async function persist<Answer>(run: Run, record: () => Promise<Answer | undefined>): Promise<Answer> {
  const { environment } = run.engine;
  let lastError: unknown = "it kept refusing";
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      const answer = await record();
      if (answer !== undefined) return answer;
    } catch (error) {
      lastError = error;
      if (!mayPass(error)) break;
    }
    await sleep(environment, backoffMs(environment, tries, MAX_BACKOFF_MS), { background: true });
  }
  throw asStoreError(lastError, "The journal");
}

/** Waits one port deadline for what {@link persist} is doing, which then goes on alone. */
function awhile<Answer>(run: Run, persisting: Promise<Answer | undefined>): Promise<Answer | undefined> {
  const { environment, limits } = run.engine;
  return new Promise((resolve) => {
    const cancelTimer = setDeadline(environment, () => resolve(undefined), limits.portTimeoutMs);
    void persisting.then((answer) => {
      cancelTimer();
      resolve(answer);
    });
  });
}

function mayPass(error: unknown): boolean {
  return isOncewardError(error) && (error.code.startsWith("store-") || error.code === "limit-exceeded");
}
