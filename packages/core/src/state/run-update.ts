import { corrupt } from "../format/validate-node.ts";
import { type Call, hasDoubt, isInDoubt, needsAttention } from "./call.ts";
import { lookUp, withEntry, withoutEntry } from "./persistent-map.ts";
import type { Doubts, RunState } from "./run.ts";

/** A run's next state while one node is folded into it. */
export type RunUpdate = { -readonly [Key in keyof RunState]: RunState[Key] };

export function callNamed(state: RunState, id: string): Call {
  const call = lookUp(state.calls, id);
  if (!call) throw corrupt("a node names a call that was never sealed");
  return call;
}

export function listUnder(next: RunUpdate, seal: string, { id }: Call): void {
  const others = (lookUp(next.bySeal, seal) ?? []).filter((other) => other !== id);
  next.bySeal = withEntry(next.bySeal, seal, [...others, id]);
}

export function putCall(next: RunUpdate, before: Call | undefined, call: Call): RunState {
  next.calls = withEntry(next.calls, call.id, call);
  if (needsAttention(call)) next.active = withEntry(next.active, call.id, call);
  else if (before && needsAttention(before)) next.active = withoutEntry(next.active, call.id);
  if (before && before.attempts !== call.attempts) next.doubts = counted(counted(next.doubts, before, -1), call, 1);
  return next;
}

function counted(doubts: readonly Doubts[], call: Call, change: 1 | -1): readonly Doubts[] {
  if (!hasDoubt(call)) return doubts;
  return call.attempts.filter(isInDoubt).reduce((all, { runtime, status, expiresAt }) => {
    const leasedUntil = status === "running" ? Math.floor(expiresAt / 1000) * 1000 : -Infinity;
    const same = all.find((group) => group.runtime === runtime && group.leasedUntil === leasedUntil);
    const others = all.filter((group) => group !== same);
    const count = (same?.count ?? 0) + change;
    return count === 0 ? others : [...others, { runtime, leasedUntil, count }];
  }, doubts);
}

/** Field by field, because V8 gives each spread of a spread a new shape, which slows every rule that reads the state. */
export function updateOf(state: RunState, updatedAt: number): RunUpdate {
  return {
    calls: state.calls,
    duplicates: state.duplicates,
    bySeal: state.bySeal,
    steps: state.steps,
    active: state.active,
    doubts: state.doubts,
    effects: state.effects,
    undo: state.undo,
    endedUndos: state.endedUndos,
    callCount: state.callCount,
    stepCount: state.stepCount,
    updatedAt,
    retention: state.retention,
  };
}
