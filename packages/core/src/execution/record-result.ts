import { toResultJson } from "../action/result-json.ts";
import { messageOf } from "../errors/message-of.ts";
import { isOncewardError } from "../errors/onceward-error.ts";
import { isLarge } from "../journal/payload-store.ts";
import type { Run } from "../runtime/run.ts";
import type { Ticket } from "../trajectory/liveness.ts";
import type { Command } from "../trajectory/node.ts";
import type { Payload } from "../trajectory/payload.ts";
import { renewLease } from "./heartbeat.ts";
import type { BareOutcome } from "./outcome.ts";
import { awhile, persist } from "./persist.ts";
import type { Started } from "./start.ts";
import type { Visit } from "./visit.ts";

// A store that answers, and yet fails a large result this often, gets the observation without it.
const MAX_REFUSALS = 3;
const MAX_LOST_RESULTS = 1_000;

/** Whatever goes wrong here, the caller gets the result. */
export async function recordResult(
  { run, resultKind: kind }: Visit,
  started: Started,
  returned: unknown,
): Promise<BareOutcome> {
  const { value: result, text, gaps, problem } = toResultJson(returned, run.engine.limits.resultBytes);
  const { attempt, ticket, held, action } = started;
  const call = action.call.id;
  const inline = problem === undefined ? run.payload({ result: text, gaps: gaps && JSON.stringify(gaps) }) : undefined;
  // Stored before the caller's wait begins, which a large result could use up on a healthy store.
  let payload: Payload | undefined =
    inline && isLarge(inline) ? await run.store(inline).catch(() => undefined) : inline;
  let refusals = 0;

  const recording = persist(run, async () => {
    try {
      if (inline) payload ??= await run.store(inline, true);
    } catch (error) {
      // This small write throws in an outage, even one of writes alone, which says nothing against the result.
      await run.transact((draft) => renewLease(draft, started, run.engine.leaseMs), true);
      if (isOncewardError(error, "store-unavailable") && ++refusals < MAX_REFUSALS) return undefined;
    }
    const command: Command = payload ? { kind, call, attempt, payload } : { kind, call, attempt, omitted: true };
    return run.transact((draft) => draft.apply(command), true);
  });
  const settled = recording.then(
    () => true as const,
    (error) => giveUp(run, held, error),
  );
  void settled.then(() => run.engine.tickets.delete(ticket));
  const answer = await awhile(run, settled);
  if (answer === true) return { status: "succeeded", result, replayed: false, ...(gaps && { resultGaps: gaps }) };
  return { status: "unrecorded", result, ...(answer && { reason: answer }) };
}

function giveUp({ engine }: Run, ticket: Ticket, error: unknown): string {
  const reason = `The result of ${JSON.stringify(ticket.toolCallId)} in the run ${JSON.stringify(ticket.runId)} will not be recorded, so resolve its attempt ${ticket.attempt} as applied. ${messageOf(error)}`;
  if (engine.lostResults.push(ticket) > MAX_LOST_RESULTS) engine.lostResults.shift();
  engine.environment.warn?.(reason, "unrecorded");
  return reason;
}
