import { isWrite } from "../format/effect-class.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import { type Attempt, type Call, isInDoubt } from "./call.ts";
import { valuesOf } from "./persistent-map.ts";
import { oldestFirst, type RunState } from "./run.ts";

const MAX_CLOCK_LEAD_MS = 60_000;

/** Such a time comes from a wrong clock, and says nothing of when its event really was. */
export const isFarAhead = (time: number, now: number) => time > now + MAX_CLOCK_LEAD_MS;

/** What a runtime knows about its own starts, each until its tool has ended and that is recorded. */
export interface OwnStarts {
  /** `isRunning` is false once the tool has ended. One that threw or was aborted `wentWrong`, whatever the log says. */
  get(ticket: number): { readonly isRunning: boolean; readonly wentWrong: boolean } | undefined;
  anyWentWrongIn(runId: string): boolean;
}

/** Who is looking at a run, and when. */
export interface Viewpoint {
  readonly now: number;
  readonly runId: string;
  readonly runtime: string;
  readonly tickets: OwnStarts;
}

/** `ours` runs in this runtime. `pending` will be settled by someone else, soon. `settled` is in no doubt. */
export type Liveness = "ours" | "pending" | "unknown" | "settled";

export function livenessOf(attempt: Attempt, view: Viewpoint): Liveness {
  if (attempt.status !== "running") return isInDoubt(attempt) ? "unknown" : "settled";
  const leased = view.now < attempt.expiresAt;
  if (attempt.runtime !== view.runtime) return leased ? "pending" : "unknown";
  const ticket = view.tickets.get(attempt.ticket);
  // The runtime knows that this attempt went wrong, even if the log does not say so yet.
  if (!ticket || ticket.wentWrong) return "unknown";
  if (leased) return "ours";
  return ticket.isRunning ? "unknown" : "pending";
}

/** Whether this runtime knows that the attempt's tool still runs, or has ended later than the log says. */
export function isHeldHere(attempt: Attempt, view: Viewpoint): boolean {
  return attempt.runtime === view.runtime && view.tickets.get(attempt.ticket) !== undefined;
}

/** Whether its lease looks alive only because its worker's clock was far ahead. */
export function isDatedAhead(attempt: Attempt, view: Viewpoint): boolean {
  return livenessOf(attempt, view) === "pending" && isFarAhead(attempt.renewedAt, view.now);
}

/**
 * How long to leave the log to another runtime whose tool runs. The last quarter of each tenth of its lease is its
 * turn, which every busy writer can work out alike.
 */
export function quietMsFor(state: RunState, view: Viewpoint): number {
  if (state.doubts.every(({ runtime }) => runtime === view.runtime)) return 0;
  for (const call of valuesOf(state.active)) {
    const attempt = call.attempts.findLast(
      (each) =>
        each.runtime !== view.runtime && isInDoubt(each) && each.renewedAt <= view.now && view.now < each.expiresAt,
    );
    if (!attempt) continue;
    const periodMs = (attempt.expiresAt - attempt.renewedAt) / 10;
    const leftMs = periodMs - ((view.now - attempt.renewedAt) % periodMs);
    return leftMs <= periodMs / 4 ? Math.ceil(leftMs) : 0;
  }
  return 0;
}

export function isLive(call: Call, view: Viewpoint): boolean {
  return call.attempts.some((attempt) => {
    const liveness = livenessOf(attempt, view);
    // Nobody has to resolve a read, so one whose worker's clock was far ahead is simply taken for lost.
    return liveness === "ours" || (liveness === "pending" && (isWrite(call.effect) || !isDatedAhead(attempt, view)));
  });
}

/** Latest first, which is the order in which they can be resolved. */
export function unknownAttempts(call: Call, view: Viewpoint): AttemptRef[] {
  if (!isWrite(call.effect)) return [];
  return call.attempts
    .filter((attempt) => livenessOf(attempt, view) === "unknown")
    .map((attempt) => ({ runId: view.runId, toolCallId: call.id, attempt: attempt.number }))
    .reverse();
}

/** The quick answer for a healthy run, however many writes it has under way. */
function allLeasesHold(state: RunState, view: Viewpoint): boolean {
  return state.doubts.every(({ leasedUntil }) => view.now < leasedUntil) && !view.tickets.anyWentWrongIn(view.runId);
}

export function blockersOf(state: RunState, view: Viewpoint): AttemptRef[] {
  return allLeasesHold(state, view) ? [] : oldestFirst(state.active).flatMap((call) => unknownAttempts(call, view));
}

export function hasPendingWrite(state: RunState, view: Viewpoint): boolean {
  if (allLeasesHold(state, view)) return state.doubts.some(({ runtime }) => runtime !== view.runtime);
  return valuesOf(state.active).some(
    (call) => isWrite(call.effect) && call.attempts.some((attempt) => livenessOf(attempt, view) === "pending"),
  );
}
