import { type EffectClass, isWrite } from "../action/effect-class.ts";
import { type Call, endedWithNoEffect, isFinished } from "./call.ts";
import { callsWithSeal, findCall, type RunState } from "./run-state.ts";

/** A call as it arrives. */
export interface Arrival {
  toolCallId: string;
  seal: string;
  effect: EffectClass;
  repeat: boolean;
  repeatAfterMs: number;
}

export type Identity = { is: "known" | "twin"; call: Call } | { is: "conflict"; reason: string } | { is: "new" };

/** Says which call an arrival is: one that is known by its id, the twin of an earlier write, or a new one. */
export function identify(state: RunState, arrival: Arrival, now: number): Identity {
  const known = findCall(state, arrival.toolCallId);
  if (known) {
    const bound = `The call id ${JSON.stringify(arrival.toolCallId)} is bound to`;
    if (known.seal !== arrival.seal) {
      return { is: "conflict", reason: `${bound} another tool or other arguments. Give a new action a new id.` };
    }
    // As a read, a write in doubt would run again; as a write, a read in doubt would have left no trace.
    if (isWrite(known.effect) !== isWrite(arrival.effect) && !isFinished(known)) {
      return { is: "conflict", reason: `${bound} a call of class ${known.effect}. Finish or cancel it as that.` };
    }
    return { is: "known", call: known };
  }
  if (!isWrite(arrival.effect) || arrival.repeat) return { is: "new" };
  const twin = twinOf(state, arrival.seal, (succeededAt) => Math.max(0, now - succeededAt) < arrival.repeatAfterMs);
  return twin ? { is: "twin", call: twin } : { is: "new" };
}

function twinOf(state: RunState, seal: string, stillCounts: (succeededAt: number) => boolean): Call | undefined {
  const twins = callsWithSeal(state, seal).filter(
    (call) => isWrite(call.effect) && !endedWithNoEffect(call) && (!call.result || stillCounts(call.result.at)),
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
