import { types } from "node:util";
import { isOncewardError, OncewardError } from "../../errors/onceward-error.ts";
import { argsOf, parseInput } from "../../format/digest.ts";
import { failureOf, type ToolFailure } from "../../format/payload.ts";
import { synchronous } from "../../ports/maybe-promise.ts";
import type { Tool, ToolContext } from "../../ports/tool.ts";
import { type CallRequest, type Evidence, type Learned, START_OVER, type Start } from "../../rules/call-request.ts";
import { mayInvoke } from "../../rules/start.ts";
import type { Run } from "../../runtime/run.ts";
import type { Ticket } from "../../runtime/tickets.ts";
import type { Call } from "../../state/call.ts";
import { findCall } from "../../state/run.ts";
import { recordFailure, recordNotStarted, recordResult } from "./record-end.ts";
import { Supervision } from "./supervision.ts";

/** Invokes the tool once, and records how that ended, even if it ends after the caller has stopped waiting. */
export async function invoke(
  run: Run,
  request: CallRequest,
  { gate, falseStarts }: Evidence,
  start: Start,
): Promise<Learned> {
  const { tool, signal } = request;
  const ticket = run.engine.tickets.get(start.ticket) as Ticket;
  const args = argsOf(parseInput(start.input));

  // Nothing is awaited between this last look and the tool.
  const call = findCall(run.lastKnown, start.callId);
  if (!call || !mayInvoke(run.lastKnown, call, start.attempt, run.view()) || signal?.aborted || gate?.lost.aborted) {
    const learned = await recordNotStarted(run, ticket);
    await gate?.release();
    return { ...START_OVER, ...learned, falseStarts: falseStarts + 1 };
  }

  const supervision = new Supervision(run, request, ticket, start.expiresAt, gate);
  async function runAndRecord(context: ToolContext): Promise<Learned> {
    const invokedAt = performance.now();
    let ending: Promise<Learned>;
    try {
      const result = eager(await tool.execute(args, context));
      supervision.toolEnded();
      ending = recordResult(run, request, ticket, result);
    } catch (thrown) {
      supervision.toolEnded();
      ending = recordFailure(run, request, ticket, classify(tool, thrown, context.signal, invokedAt));
    }
    const learned = await ending;
    supervision.stopRenewing();
    // A tool that outlives its caller's wait still works on the resource, so only its end frees that.
    if (gate) await gate.release();
    return learned;
  }

  const learned = await new Promise<Learned>((resolve, reject) => {
    supervision.onGivenUp = (failure) => resolve(recordFailure(run, request, ticket, failure));
    runAndRecord(contextOf(run, call, start.attempt, supervision.controller)).then(resolve, reject);
  });
  if (!call.edit || learned.outcome?.status !== "succeeded") return { ...START_OVER, ...learned };
  return { ...START_OVER, outcome: { ...learned.outcome, editedArgs: parseInput(start.input).args } };
}

export function contextOf(run: Run, call: Call, fence: number, controller: AbortController): ToolContext {
  return {
    idempotencyKey: call.idempotencyKey,
    fence,
    // Node makes a controller's signal on first use, at a cost that a tool which never looks need not pay.
    get signal() {
      return controller.signal;
    },
    tenant: run.tenant,
    runId: run.runId,
    toolCallId: call.id,
    principal: call.principal,
  };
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
