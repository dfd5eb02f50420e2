import { isOncewardError } from "../errors/onceward-error.ts";
import { backoffMs, sleep } from "../time/sleep.ts";
import { isLive, unknownAttempts } from "../trajectory/liveness.ts";
import { findCall } from "../trajectory/run-state.ts";
import { guessNew, look, type Sighting } from "./admission.ts";
import type { BareOutcome, Outcome } from "./outcome.ts";
import { failureOf } from "./outcome-of.ts";
import { advance } from "./sequence.ts";
import type { Visit } from "./visit.ts";

// A pause, and the round that led to it, do not count: `waitMs` bounds those.
const MAX_ROUNDS = 32;
const MAX_RETRY_DELAY_MS = 1_000;

/** Takes a visit round the sequence until it has an outcome. Once its tool has run, it never throws. */
export async function runVisit(visit: Visit): Promise<Outcome> {
  const { progress } = visit;
  const { toolCallId } = visit.arrival;
  let outcome: BareOutcome;
  visit.run.engine.callsUnderWay++;
  try {
    outcome = await goRound(visit);
  } catch (error) {
    if (progress.lastFailure) outcome = { status: "blocked", blockedBy: [progress.lastFailure.attempt] };
    else if (isOncewardError(error, "invalid-arguments"))
      outcome = { status: "failed", error: failureOf("invalid-arguments", error) };
    else throw error;
  } finally {
    visit.run.engine.callsUnderWay--;
  }
  if (outcome.status === "blocked" && progress.lastFailure)
    return { ...outcome, error: progress.lastFailure.error, toolCallId };
  // Cheaper than a spread, and every call comes this way.
  return Object.assign({}, outcome, { toolCallId });
}

async function goRound(visit: Visit): Promise<BareOutcome> {
  const { run, progress, signal } = visit;
  let seen: Sighting = guessNew(visit) ?? (await look(visit));
  for (let round = 0; round - 2 * progress.pauses < MAX_ROUNDS; round++) {
    const failureBefore = progress.lastFailure;
    const next: BareOutcome | Sighting = await advance(visit, seen);
    if ("status" in next) return unlessInDoubt(visit, next);
    seen = next;
    if (seen.is === "startable" && progress.lastFailure !== failureBefore) {
      const { environment } = run.engine;
      await sleep(environment, backoffMs(environment, 2 + seen.call.attempts.length, MAX_RETRY_DELAY_MS), { signal });
    }
  }
  return unlessInDoubt(visit, { status: "in-progress", reason: "Other workers kept changing this call. Ask again." });
}

/** A retry that has to wait leaves the attempt before it unknown, which the caller must hear first. */
function unlessInDoubt({ run, arrival }: Visit, outcome: BareOutcome): BareOutcome {
  if (outcome.status !== "in-progress") return outcome;
  const call = findCall(run.lastKnown, arrival.toolCallId);
  const view = run.view();
  const blockedBy = call && !isLive(call, view) ? unknownAttempts(call, view) : [];
  return blockedBy.length > 0 ? { status: "blocked", blockedBy } : outcome;
}
