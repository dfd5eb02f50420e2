import { isOncewardError } from "../errors/onceward-error.ts";
import type { ToolFailure } from "../trajectory/payload.ts";
import { findCall } from "../trajectory/run-state.ts";
import { mayInvoke } from "../trajectory/standing.ts";
import { argsOf, contextOf, inputOf } from "./action.ts";
import type { Sighting } from "./admission.ts";
import type { GatePass } from "./gate-pass.ts";
import type { BareOutcome } from "./outcome.ts";
import { failureOf } from "./outcome-of.ts";
import { recordFailure, recordNotStarted, recordUnknown } from "./record-failure.ts";
import { recordResult } from "./record-result.ts";
import type { Started } from "./start.ts";
import { supervise } from "./supervision.ts";
import type { Tool } from "./tool.ts";
import type { Visit } from "./visit.ts";

/** Invokes the tool once, and records how that ended, even if it ends after the caller has stopped waiting. */
export function runAttempt(
  visit: Visit,
  started: Started,
  gate: GatePass | undefined,
): Promise<BareOutcome | Sighting> {
  const { run, tool } = visit;
  const { action, attempt } = started;
  const args = argsOf(inputOf(action));

  // Nothing is awaited between this last look and the tool.
  const call = findCall(run.lastKnown, action.call.id);
  if (!call || !mayInvoke(run.lastKnown, call, attempt, run.view()) || visit.signal?.aborted || gate?.lost.aborted) {
    return recordNotStarted(visit, started);
  }

  return new Promise((resolve, reject) => {
    const supervision = supervise(visit, started, gate, {
      onLeaseLost: (failure) => recordUnknown(visit, started, failure),
      onGivenUp(failure) {
        gate?.holdUntil(recorded);
        resolve(recordFailure(visit, started, failure));
      },
    });

    const invoke = async () => tool.execute(args, contextOf(run, call, attempt, supervision.controller));
    const recorded: Promise<void> = invoke()
      .then(
        (result) => {
          supervision.toolEnded();
          return recordResult(visit, started, result);
        },
        (thrown) => {
          supervision.toolEnded();
          return recordFailure(visit, started, classify(tool, thrown, supervision.controller.signal));
        },
      )
      .finally(supervision.stop)
      .then(resolve, reject);
  });
}

function classify(tool: Tool, thrown: unknown, signal: AbortSignal): ToolFailure {
  if (provesNotApplied(tool, thrown)) return failureOf("not-applied", thrown);
  if (!signal.aborted) return failureOf("threw", thrown);
  return failureOf(signal.reason.name === "TimeoutError" ? "timed-out" : "aborted", thrown);
}

function provesNotApplied(tool: Tool, thrown: unknown): boolean {
  try {
    return isOncewardError(thrown, "not-applied") || tool.notApplied?.(thrown) === true;
  } catch {
    return false;
  }
}
