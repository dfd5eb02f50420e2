import { isWrite } from "../format/effect-class.ts";
import { type Call, endedWithNoEffect, isFinished, isUndone } from "../state/call.ts";
import { callsWithSeal, findCall, type RunState } from "../state/run.ts";
import type { CallRequest } from "./call-request.ts";

export type Identity = { kind: "known" | "twin"; call: Call } | { kind: "conflict"; reason: string } | { kind: "new" };

/** Says which call a request is: one that is known by its id, the twin of an earlier write, or a new one. */
export function identify(state: RunState, request: CallRequest, now: number): Identity {
  const known = findCall(state, request.toolCallId);
  if (known) {
    const bound = () => `The call id ${JSON.stringify(request.toolCallId)} is bound to`;
    if (!isSameAction(known, request)) {
      return { kind: "conflict", reason: `${bound()} another tool or other arguments. Give a new action a new id.` };
    }
    // As a read, a write in doubt would run again; as a write, a read in doubt would have left no trace.
    if (isWrite(known.effect) !== isWrite(request.tool.effect) && !isFinished(known)) {
      return { kind: "conflict", reason: `${bound()} a call of class ${known.effect}. Finish or cancel it as that.` };
    }
    return { kind: "known", call: known };
  }
  if (!isWrite(request.tool.effect) || request.repeat) return { kind: "new" };
  const isTwin = (call: Call) =>
    isSameAction(call, request) &&
    // The holder may have been undone since, which only the key can tell.
    !(call.result?.holder && request.tool.key) &&
    countsAsTwin(call, request.tool.repeatAfterMs, now) &&
    !(call.result && request.seen?.some((id) => findCall(state, id) === call));
  const twin =
    twinAmong(state, request.seal, isTwin) ?? (request.outputSeal && twinAmong(state, request.outputSeal, isTwin));
  return twin ? { kind: "twin", call: twin } : { kind: "new" };
}

/** An edited call stands for what was asked and for what it became, so a model that insists is not paid twice. */
function isSameAction(call: Call, { seal, outputSeal = seal }: CallRequest): boolean {
  return call.seal === seal || call.edit?.seals.includes(outputSeal) === true;
}

export function countsAsTwin(call: Call, repeatAfterMs: number, now: number): boolean {
  if (!isWrite(call.effect) || endedWithNoEffect(call) || isUndone(call)) return false;
  return !call.result || Math.max(0, now - call.result.at) < repeatAfterMs;
}

function twinAmong(state: RunState, seal: string, isTwin: (call: Call) => boolean): Call | undefined {
  const twins = callsWithSeal(state, seal).filter(isTwin);
  // A finished twin comes first: joining one that has not started would repeat the effect of the other.
  return twins.findLast(isFinished) ?? twins.at(-1);
}

/** The call that a bare seal names, for the three plain functions. */
export function callOfSeal(state: RunState, seal: string): Call | undefined {
  return twinAmong(state, seal, (call) => countsAsTwin(call, Infinity, 0)) ?? callsWithSeal(state, seal).at(-1);
}

/** Whether sealing the same payload again starts a new call. */
export function isSpent(call: Call): boolean {
  return endedWithNoEffect(call) || isUndone(call) || (!isWrite(call.effect) && call.observation !== undefined);
}
