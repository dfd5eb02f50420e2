import { types } from "node:util";
import { isOncewardError, OncewardError } from "../errors/onceward-error.ts";
import { synchronous } from "../time/deadline.ts";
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

    const invokedAt = performance.now();
    const invoke = async () => eager(await tool.execute(args, contextOf(run, call, attempt, supervision.controller)));
    const recorded: Promise<void> = invoke()
      .then(
        (result) => {
          supervision.toolEnded();
          return recordResult(visit, started, result);
        },
        (thrown) => {
          supervision.toolEnded();
          return recordFailure(visit, started, classify(tool, thrown, supervision.controller.signal, invokedAt));
        },
      )
      .finally(supervision.stop)
      .then(resolve, reject);
  });
}

/** A generator's body has not run, and what came before it may have, so the outcome is unknown. */
function eager(result: unknown): unknown {
  if (!types.isGeneratorObject(result)) return result;
  const message =
    "The tool returned a generator, whose work has not run. Iterate it inside `execute`, and return data.";
  throw new OncewardError("invalid-config", message, { cause: result });
}

function classify(tool: Tool, thrown: unknown, signal: AbortSignal, invokedAt: number): ToolFailure {
  if (provesNotApplied(tool, thrown, invokedAt)) return failureOf("not-applied", thrown);
  if (!signal.aborted) return failureOf("threw", thrown);
  return failureOf(signal.reason.name === "TimeoutError" ? "timed-out" : "aborted", thrown);
}

// When the attempt began that an error has cleared. Registered, so that every copy of core sees it.
const CLEARED = Symbol.for("onceward.cleared");

/** An error that has cleared an attempt which began inside this one proves nothing about this one. */
function provesNotApplied(tool: Tool, thrown: unknown, invokedAt: number): boolean {
  try {
    if (!isOncewardError(thrown, "not-applied") && synchronous(tool.notApplied?.(thrown)) !== true) return false;
    if (Object(thrown)[CLEARED] >= invokedAt) return false;
    Reflect.defineProperty(Object(thrown), CLEARED, { value: invokedAt, configurable: true });
    return true;
  } catch {
    return false;
  }
}
