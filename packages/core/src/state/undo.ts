import { isWrite } from "../format/effect-class.ts";
import type { Node } from "../format/node.ts";
import { corrupt } from "../format/validate-node.ts";
import { type Call, endedWithNoEffect, idsIn, isFinished, isUndone } from "./call.ts";
import { valuesOf, withEntry } from "./persistent-map.ts";
import type { RunState, UndoRequest } from "./run.ts";
import { callNamed, listUnder, putCall, type RunUpdate } from "./run-update.ts";

export const undoName = (tool: string) => `${tool}.undo`;

export function covers(request: UndoRequest, call: Call): boolean {
  if (!isWrite(call.effect) || call.undoes !== undefined || call.index >= request.callCount) return false;
  return request.calls?.includes(call.id) ?? true;
}

/** Whether the open request has yet to undo this call or pass it over. */
export function awaitsUndo({ undo }: RunState, call: Call): boolean {
  return undo !== undefined && covers(undo, call) && call.keptBy !== undo.id && !isUndone(call);
}

/** The effects that the open request has yet to deal with, the last to succeed first. */
export function* effectsToUndo(state: RunState): Generator<Call, undefined> {
  for (const id of idsIn(state.undo && state.effects)) {
    const call = callNamed(state, id);
    if (awaitsUndo(state, call)) yield call;
  }
}

export function evolveUndo(
  next: RunUpdate,
  node: Node<"UNDO_REQUESTED" | "UNDO" | "UNDO_KEPT" | "UNDO_STOPPED" | "UNDO_FINISHED">,
): RunState {
  const request = next.undo;
  const change = (id: string, fields: Partial<Call>) =>
    putCall(next, callNamed(next, id), { ...callNamed(next, id), ...fields });
  if (node.kind === "UNDO_REQUESTED") {
    if (request) throw corrupt("two undo requests are open");
    const undo = {
      id: node.request,
      actor: node.actor,
      requestedAt: node.at,
      callCount: next.callCount,
      calls: node.calls,
    };
    for (const call of valuesOf(next.active))
      if (call.stoppedUndo && covers(undo, call)) change(call.id, { stoppedUndo: undefined });
    next.undo = undo;
    return next;
  }

  if (!request) throw corrupt("no undo request is open");
  if (node.kind === "UNDO_KEPT") return change(node.call, { keptBy: request.id });
  if (node.kind === "UNDO") {
    change(node.of, { undo: { callId: node.call, request: request.id, status: "unfinished" } });
    return change(node.call, { undoes: node.of, queued: true });
  }
  next.undo = undefined;
  next.endedUndos = withEntry(
    next.endedUndos,
    request.id,
    node.kind === "UNDO_STOPPED" ? { ...request, stop: node } : request,
  );
  return node.kind === "UNDO_STOPPED" ? change(node.call, { stoppedUndo: node }) : next;
}

/** Tells a call what has become of its undo. A late result may come from an earlier one than its latest. */
export function followUndo(next: RunUpdate, undo: Call, undoneId: string): void {
  const call = callNamed(next, undoneId);
  const status = undo.result
    ? "undone"
    : !isFinished(undo)
      ? "unfinished"
      : endedWithNoEffect(undo)
        ? "no-effect"
        : "abandoned";
  if (!call.undo || isUndone(call) || call.undo.status === status) return;
  if (call.undo.callId !== undo.id && status !== "undone") return;
  putCall(next, call, { ...call, undo: { ...call.undo, callId: undo.id, status } });
  if (status !== "undone") return;

  // Only a seal's latest success is listed as a twin, and an earlier one may still stand.
  for (const id of idsIn(next.effects)) {
    const earlier = callNamed(next, id);
    if (earlier.seal !== call.seal || isUndone(earlier)) continue;
    listUnder(next, call.seal, earlier);
    return;
  }
}
