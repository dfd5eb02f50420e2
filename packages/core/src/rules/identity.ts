import { isWrite } from "../format/effect-class.ts";
import { type Call, endedWithNoEffect, isFinished } from "../state/call.ts";
import { callsWithSeal, findCall, type RunState } from "../state/run.ts";
import type { CallRequest } from "./call-request.ts";

export type Identity = { kind: "known" | "twin"; call: Call } | { kind: "conflict"; reason: string } | { kind: "new" };

/** Says which call a request is: one that is known by its id, the twin of an earlier write, or a new one. */
export function identify(state: RunState, request: CallRequest, now: number): Identity {
  const known = findCall(state, request.toolCallId);
  if (known) {
    const bound = () => `The call id ${JSON.stringify(request.toolCallId)} is bound to`;
    if (known.seal !== request.seal) {
      return { kind: "conflict", reason: `${bound()} another tool or other arguments. Give a new action a new id.` };
    }
    // As a read, a write in doubt would run again; as a write, a read in doubt would have left no trace.
    if (isWrite(known.effect) !== isWrite(request.tool.effect) && !isFinished(known)) {
      return { kind: "conflict", reason: `${bound()} a call of class ${known.effect}. Finish or cancel it as that.` };
    }
    return { kind: "known", call: known };
  }
  if (!isWrite(request.tool.effect) || request.repeat) return { kind: "new" };
  const twin = twinOf(
    state,
    request.seal,
    (call, succeededAt) =>
      Math.max(0, now - succeededAt) < request.tool.repeatAfterMs &&
      !request.seen?.some((id) => findCall(state, id) === call),
  );
  return twin ? { kind: "twin", call: twin } : { kind: "new" };
}

function twinOf(
  state: RunState,
  seal: string,
  stillCounts: (call: Call, succeededAt: number) => boolean,
): Call | undefined {
  const twins = callsWithSeal(state, seal).filter(
    (call) => isWrite(call.effect) && !endedWithNoEffect(call) && (!call.result || stillCounts(call, call.result.at)),
  );
  // A finished twin comes first: joining one that has not started would repeat the effect of the other.
  return twins.findLast(isFinished) ?? twins.at(-1);
}

/** The call that a bare seal names, for the three plain functions. */
export function callOfSeal(state: RunState, seal: string): Call | undefined {
  return twinOf(state, seal, () => true) ?? callsWithSeal(state, seal).at(-1);
}

/** Whether sealing the same payload again starts a new call. */
export function isSpent(call: Call): boolean {
  return endedWithNoEffect(call) || (!isWrite(call.effect) && call.observation !== undefined);
}
