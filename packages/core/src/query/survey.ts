import { OncewardError } from "../errors/onceward-error.ts";
import { isWrite } from "../format/effect-class.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import { IDS } from "../runtime/option-checks.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import type { Call } from "../state/call.ts";
import { blockersOf, hasPendingWrite, livenessOf } from "../state/liveness.ts";
import { type Receipt, receiptOf } from "../state/receipt.ts";
import { findCall, oldestFirst } from "../state/run.ts";

/**
 * What would hold a write back in a run, from one read of its tail: the attempts that are unknown, and the writes that
 * another runtime has under way.
 *
 * @example
 * const { blockedBy, running } = await inspectWrites(run);
 */
export async function inspectWrites(trajectory: Trajectory): Promise<{ blockedBy: AttemptRef[]; running: string[] }> {
  return runOf(trajectory).transact(({ state, view }) => {
    const isPending = (call: Call) =>
      isWrite(call.effect) && call.attempts.some((attempt) => livenessOf(attempt, view) === "pending");
    const running = hasPendingWrite(state, view) ? oldestFirst(state.active).filter(isPending) : [];
    return { blockedBy: blockersOf(state, view), running: running.map(({ id }) => id) };
  });
}

/**
 * The receipts of the calls that keep a run open and of those named, from one read of its tail. `length` is the number
 * of its records.
 *
 * @example
 * const { receipts } = await surveyRun(run, ["call_1"]);
 */
export async function surveyRun(
  trajectory: Trajectory,
  toolCallIds: readonly string[] = [],
): Promise<{ length: number; receipts: Receipt[] }> {
  const run = runOf(trajectory);
  if (!IDS.accepts(toolCallIds)) throw new OncewardError("invalid-request", "Pass surveyRun a list of call ids.");
  await run.transact(() => {});
  const { state, cursor } = run.writer.replica;
  const calls = new Set([...oldestFirst(state.active), ...toolCallIds.flatMap((id) => findCall(state, id) ?? [])]);
  const view = run.view();
  return { length: cursor.next, receipts: Array.from(calls, (call) => receiptOf(call, view)) };
}
