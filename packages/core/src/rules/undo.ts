import { OncewardError } from "../errors/onceward-error.ts";
import type { Command } from "../format/node.ts";
import { type Call, hasDoubt, isFinished, isUnstarted } from "../state/call.ts";
import { isLive, type Viewpoint } from "../state/liveness.ts";
import { lookUp, valuesOf } from "../state/persistent-map.ts";
import type { RunState, UndoRequest } from "../state/run.ts";
import { callNamed } from "../state/run-update.ts";
import { awaitsUndo, covers, effectsToUndo } from "../state/undo.ts";
import { isSameData } from "./approval.ts";

/** What an open undo request must do next. */
export type UndoStep =
  | { stage: "cancel" | "keep" | "finish"; commands: Command[] }
  | { stage: "stop"; call: Call; reason: string }
  /** `undo` is there if it has been sealed already. */
  | { stage: "undo"; call: Call; undo?: Call }
  /** With `isBusy`, a running write will end the wait by itself. */
  | { stage: "wait"; isBusy: boolean };

// So that they surely fit in a record.
const NODES_AT_ONCE = 100;

/** `hasUndo` answers nothing if this worker lacks the call's tool, or has only an older one. */
export function nextUndoStep(
  state: RunState,
  request: UndoRequest,
  view: Viewpoint,
  hasUndo: (call: Call) => boolean | undefined,
): UndoStep {
  const calls = valuesOf(state.calls);
  const unstarted = calls.filter((call) => mustCancelForUndo(state, call)).slice(0, NODES_AT_ONCE);
  if (unstarted.length > 0)
    return { stage: "cancel", commands: unstarted.map((call) => cancellationForUndo(request, call)) };

  const undo = calls.find((call) => call.undoes !== undefined && !isFinished(call));
  const doubts = calls.filter((call) => hasDoubt(call) && (covers(request, call) || call.undoes !== undefined));
  if (doubts.length > 0) return { stage: "wait", isBusy: doubts.every((call) => isLive(call, view)) };
  if (undo) return { stage: "undo", call: callNamed(state, undo.undoes as string), undo };

  const kept: Command[] = [];
  for (const call of effectsToUndo(state)) {
    const isKept = call.result?.holder !== undefined || (!call.undo && hasUndo(call) === false);
    if (!isKept && kept.length === 0) return stepFor(call, request, hasUndo(call));
    if (!isKept || kept.push({ kind: "UNDO_KEPT", call: call.id }) === NODES_AT_ONCE) break;
  }
  return kept.length > 0
    ? { stage: "keep", commands: kept }
    : { stage: "finish", commands: [{ kind: "UNDO_FINISHED", request: request.id }] };
}

function stepFor(call: Call, request: UndoRequest, hasUndo: boolean | undefined): UndoStep {
  const stop = (reason: string): UndoStep => ({ stage: "stop", call, reason });
  if (call.undo?.status === "abandoned")
    return stop("Its undo was abandoned, so nobody knows whether it still stands.");
  if (call.undo?.request === request.id)
    return stop(`Its undo, ${JSON.stringify(call.undo.callId)}, ended with no effect.`);
  if (!hasUndo) return { stage: "wait", isBusy: false };
  if (!call.result) return stop("It was abandoned, so nobody knows whether there is anything to undo.");
  return call.result.payload ? { stage: "undo", call } : stop("Its result is not stored, and its undo needs that.");
}

export function mustCancelForUndo({ undo }: RunState, call: Call): boolean {
  return undo !== undefined && covers(undo, call) && isUnstarted(call);
}

export function cancellationForUndo({ id, actor }: UndoRequest, call: Call): Command {
  return { kind: "CANCELLATION", call: call.id, actor, undoRequest: id };
}

/** Whether this call may get an undo now: it is the next, nothing else is being undone, and no earlier undo had an effect. */
export function mayUndo(state: RunState, id: string): boolean {
  const call = effectsToUndo(state).next().value;
  if (call?.id !== id || !call.result?.payload || !isBetweenUndos(state)) return false;
  return !call.undo || (call.undo.status === "no-effect" && call.undo.request !== state.undo?.id);
}

function isBetweenUndos(state: RunState): boolean {
  const { undo } = state;
  const isUnderWay = (call: Call) =>
    call.undoes === undefined ? undo && covers(undo, call) && hasDoubt(call) : !isFinished(call);
  return undo !== undefined && !valuesOf(state.active).some(isUnderWay);
}

/** Whether others must wait to hear if a success still stands. */
export function isBeingUndone(state: RunState, call: Call): boolean {
  return call.undo?.status === "unfinished" || (call.result !== undefined && awaitsUndo(state, call));
}

/** Whether a command about an undo adds its node. Throws for a request that conflicts with another. */
export function decideForUndo(
  state: RunState,
  command: Command<"UNDO_REQUESTED" | "UNDO" | "UNDO_KEPT" | "UNDO_STOPPED" | "UNDO_FINISHED">,
): boolean {
  const next = () => effectsToUndo(state).next().value?.id;
  switch (command.kind) {
    case "UNDO_REQUESTED": {
      const same = undoRequestNamed(state, command.request);
      if (same && isSameData(same.calls, command.calls)) return false;
      if (!same && !state.undo) return true;
      const why = same
        ? "covers other calls. Give a new request a new id"
        : "is still open. Ask again with that id, or wait until it ends";
      throw new OncewardError("conflict", `The undo request ${JSON.stringify((same ?? state.undo)?.id)} ${why}.`);
    }
    case "UNDO":
      return mayUndo(state, command.of);
    case "UNDO_KEPT":
      return next() === command.call && isBetweenUndos(state);
    case "UNDO_STOPPED":
      return command.request === state.undo?.id && next() === command.call && isBetweenUndos(state);
    case "UNDO_FINISHED":
      return command.request === state.undo?.id && next() === undefined && isBetweenUndos(state);
  }
}

export function undoRequestNamed({ undo, endedUndos }: RunState, id: string): UndoRequest | undefined {
  return undo?.id === id ? undo : lookUp(endedUndos, id);
}
