import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { allowAll, createRuntime, defineTool, openTrajectory, type ToolDefinition } from "@onceward/core";
import type { Environment, Journal } from "@onceward/core/adapter";
import type { CheckContext } from "./check.ts";

export const HOUR_MS = 3_600_000;
/** Outlasts any check, so that a lease lapses only for a worker whose clock is set ahead. */
const LEASE_MS = 300_000;

/** A runtime of its own, on the next instance, so that it shares nothing with the one before but the backend. */
export function newWorker(context: CheckContext, options: { journal?: Journal; aheadMs?: number } = {}) {
  const instance = context.nextInstance();
  const { journal = instance.journal, aheadMs = 0 } = options;
  const runtime = createRuntime({
    store: { journal, gate: instance.gate, close: async () => {} },
    policy: allowAll,
    leaseMs: LEASE_MS,
    limits: { portTimeoutMs: context.patienceMs },
    environment: clockAhead(aheadMs),
  });
  return { runtime, run: (runId = "run") => openTrajectory(runtime, runId, { tenant: context.scope }) };
}

function clockAhead(aheadMs: number): Environment {
  return {
    now: () => Date.now() + aheadMs,
    randomUUID: () => randomUUID(),
    setTimer(callback, delayMs, background) {
      const timer = setTimeout(callback, delayMs);
      if (background) timer.unref();
      return () => clearTimeout(timer);
    },
  };
}

type Payment = { order: string; cents?: number };

/** A write that notes each of its effects in `paid`, and only then goes on with the `execute` that it is given. */
export function payments(definition: Partial<ToolDefinition<Payment>> = {}) {
  const paid: string[] = [];
  const pay = defineTool<Payment, unknown>({
    name: "pay",
    effect: "NON_IDEMPOTENT_WRITE",
    ...definition,
    execute(args, context) {
      paid.push(args.order);
      return definition.execute ? definition.execute(args, context) : `receipt ${paid.length}`;
    },
  });
  return { pay, paid };
}

/** Asserts the fields that are given, and ignores the rest. */
export function assertHas(actual: object, expected: Record<string, unknown>): void {
  const compared = Object.keys(expected).map((name) => [name, (actual as Record<string, unknown>)[name]]);
  assert.deepEqual(Object.fromEntries(compared), expected);
}
