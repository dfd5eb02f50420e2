import type { Node } from "../format/node.ts";
import { type Call, isFinished } from "../state/call.ts";
import type { Viewpoint } from "../state/liveness.ts";
import { needOf } from "../state/need.ts";
import { valuesOf } from "../state/persistent-map.ts";
import { findCall, type RunState } from "../state/run.ts";
import { effectsToUndo } from "../state/undo.ts";

/**
 * The calls to name in the outbox before these nodes are appended, or nothing if a worker need not hear of them.
 * A start beside a waiting call is marked with no call: the run is open already, so no listing would show a crash in it.
 */
export function callsToMark(
  before: RunState,
  after: RunState,
  nodes: readonly Node[],
  view: Viewpoint,
): string[] | undefined {
  // As a worker sees it. Here, a tool that has thrown is unknown even while its certain failure is being recorded.
  const outside = { ...view, runtime: "" };
  const waits = (call: Call | undefined): call is Call =>
    call !== undefined && (needOf(call, outside) !== undefined || (call.queued && !isFinished(call)));

  const calls = new Set<string>();
  for (const node of nodes) {
    if (!("call" in node) || node.kind === "HEARTBEAT") continue;
    const waiting = [findCall(before, node.call), findCall(after, node.call)].find(waits);
    if (waiting) calls.add(waiting.id);
  }
  const nextToUndo = after.undo !== before.undo && effectsToUndo(after).next().value;
  if (nextToUndo) calls.add(nextToUndo.id);
  if (calls.size > 0 || after.undo !== before.undo) return [...calls];
  return nodes.some(({ kind }) => kind === "START") && valuesOf(after.active).some(waits) ? [] : undefined;
}
