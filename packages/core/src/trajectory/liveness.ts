import { isWrite } from "../action/effect-class.ts";
import { type Attempt, type Call, type CallRef, isInDoubt } from "./call.ts";
import type { RunState } from "./run-state.ts";

/** What a runtime is doing about a start that it made: running the tool, or recording how that ended. */
export type TicketState = "running" | "recording";

/** Who is looking at a run, and when. */
export interface Viewpoint {
  readonly now: number;
  readonly runId: string;
  readonly runtime: string;
  /** The starts of this runtime that it can still vouch for. */
  readonly tickets: ReadonlyMap<number, TicketState>;
}

/** Names one attempt of a call. */
export interface AttemptRef extends CallRef {
  attempt: number;
}

/** `ours` runs in this runtime. `pending` will be settled by someone else, soon. `settled` is in no doubt. */
export type Liveness = "ours" | "pending" | "unknown" | "settled";

export function livenessOf(attempt: Attempt, view: Viewpoint): Liveness {
  if (attempt.status !== "running") return isInDoubt(attempt) ? "unknown" : "settled";
  const leased = view.now < attempt.expiresAt;
  if (attempt.runtime !== view.runtime) return leased ? "pending" : "unknown";
  const ticket = view.tickets.get(attempt.ticket);
  // The runtime knows that this attempt went wrong, even if the log does not say so yet.
  if (ticket === undefined) return "unknown";
  if (leased) return "ours";
  return ticket === "recording" ? "pending" : "unknown";
}

export function isLive(call: Call, view: Viewpoint): boolean {
  return call.attempts.some((attempt) => {
    const liveness = livenessOf(attempt, view);
    return liveness === "ours" || liveness === "pending";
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

export function blockersOf(state: RunState, view: Viewpoint): AttemptRef[] {
  return state.active.flatMap((call) => unknownAttempts(call, view));
}

export function hasPendingWrite(state: RunState, view: Viewpoint): boolean {
  return state.active.some(
    (call) => isWrite(call.effect) && call.attempts.some((attempt) => livenessOf(attempt, view) === "pending"),
  );
}
