import { isWrite } from "../format/effect-class.ts";
import type { Node } from "../format/node.ts";
import { corrupt, tooNew } from "../format/validate-node.ts";
import { type Call, endedWithNoEffect, hasDoubt, isFinished, isInDoubt, needsAttention } from "./call.ts";
import { evolveCall, sealedCall } from "./evolve-call.ts";
import { lookUp, withEntry, withoutEntry } from "./persistent-map.ts";
import { callsWithSeal, type Doubts, findCall, type RunState } from "./run.ts";

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** The run after one more node, whose hash is `hash`. Pure: `state` is left as it was. */
export function evolveRun(state: RunState, node: Node, hash: string): RunState {
  const next: Mutable<RunState> = { ...state, updatedAt: node.at };
  switch (node.kind) {
    case "OPENED":
      return next;
    case "PRUNED":
      next.retention = "pruned";
      return next;
    case "CLOSED":
      if (state.retention === "whole") next.retention = "closed";
      return next;
    case "STEP":
      if (!node.payload) throw corrupt("a step has no payload");
      next.steps = withEntry(state.steps, node.step, node.payload);
      next.stepCount++;
      return next;
    case "DECISION_SEAL": {
      if (findCall(state, node.call)) throw corrupt("a call is sealed twice");
      const earlier = callsWithSeal(state, node.seal);
      const latest = earlier.at(-1);
      if (latest?.expiredUnseen) putCall(next, latest, { ...latest, expiredUnseen: false });
      next.bySeal = withEntry(state.bySeal, node.seal, [...possibleTwins(earlier), node.call]);
      return putCall(next, undefined, sealedCall(node, next.callCount++, node.at));
    }
    case "DUPLICATE": {
      const twin = callNamed(state, node.of);
      next.duplicates = withEntry(state.duplicates, node.call, twin.id);
      next.callCount++;
      return putCall(next, twin, { ...twin, duplicates: { id: node.call, earlier: twin.duplicates } });
    }
  }

  if (!("call" in node)) throw tooNew(`${node.kind} node`);
  const before = callNamed(state, node.call);
  const call = evolveCall(before, node, hash);
  if (node.kind === "EDIT") listUnder(next, node.seal, call);
  // A late result can revive a call that had stopped counting as a twin.
  if (call.result && !before.result && isFinished(before)) listUnder(next, call.seal, call);
  return putCall(next, before, call);
}

function callNamed(state: RunState, id: string): Call {
  const call = lookUp(state.calls, id);
  if (!call) throw corrupt("a node names a call that was never sealed");
  return call;
}

function listUnder(next: Mutable<RunState>, seal: string, { id }: Call): void {
  const others = (lookUp(next.bySeal, seal) ?? []).filter((other) => other !== id);
  next.bySeal = withEntry(next.bySeal, seal, [...others, id]);
}

function putCall(next: Mutable<RunState>, before: Call | undefined, call: Call): RunState {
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

/** Keeps the list short in a run that repeats one action many times: of its successes, only the latest can matter. */
function possibleTwins(earlier: Call[]): string[] {
  const calls = earlier.filter((call) => (isWrite(call.effect) ? !endedWithNoEffect(call) : !isFinished(call)));
  const latestSuccess = calls.reduce<Call | undefined>(
    (latest, call) => (call.result && call.result.at >= (latest?.result?.at ?? -Infinity) ? call : latest),
    undefined,
  );
  return calls.filter((call) => !call.result || call === latestSuccess).map(({ id }) => id);
}
