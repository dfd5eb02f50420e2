import { isWrite } from "../action/effect-class.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { type Call, endedWithNoEffect, isFinished, needsAttention } from "./call.ts";
import { evolveCall, sealedCall } from "./evolve-call.ts";
import { corrupt } from "./hash-chain.ts";
import type { Node } from "./node.ts";
import { lookUp, withEntry } from "./persistent-map.ts";
import { callsWithSeal, findCall, type RunState } from "./run-state.ts";

/** The run after one more node, whose hash is `hash`. Pure: `state` is left as it was. */
export function evolve(state: RunState, node: Node, hash: string): RunState {
  const next = { ...state, updatedAt: node.at };
  switch (node.kind) {
    case "OPENED":
      next.openedAt = node.at;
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
      const call = sealedCall(node, next.callCount++, node.at);
      next.calls = withEntry(state.calls, call.id, call);
      if (needsAttention(call)) next.active = [...state.active, call];
      const earlier = callsWithSeal(state, call.seal).at(-1);
      if (earlier?.expiredUnseen) {
        const askedAgain = { ...earlier, expiredUnseen: false };
        next.calls = withEntry(next.calls, earlier.id, askedAgain);
        next.active = activeWith(next.active, askedAgain);
      }
      next.bySeal = withEntry(state.bySeal, call.seal, [...possibleTwins(state, call.seal), call.id]);
      return next;
    }
    case "DUPLICATE": {
      const duplicate = { id: node.call, of: callNamed(state, node.of).id, index: next.callCount++ };
      next.duplicates = withEntry(state.duplicates, node.call, duplicate);
      return next;
    }
  }

  if (!("call" in node)) {
    throw new OncewardError("format-too-new", `It has a ${node.kind} node, which this release does not know`);
  }
  const before = callNamed(state, node.call);
  const call = evolveCall(before, node, hash);
  if (call === before) return next;
  next.calls = withEntry(state.calls, call.id, call);
  next.active = activeWith(state.active, call);
  if (isFinished(before) && call.result && !before.result) {
    // A late result can revive a call that had stopped counting as a twin.
    const others = (lookUp(state.bySeal, call.seal) ?? []).filter((id) => id !== call.id);
    next.bySeal = withEntry(state.bySeal, call.seal, [...others, call.id]);
  }
  return next;
}

function callNamed(state: RunState, id: string): Call {
  const call = lookUp(state.calls, id);
  if (!call) throw corrupt("a node names a call that was never sealed");
  return call;
}

function activeWith(active: readonly Call[], call: Call): readonly Call[] {
  const place = active.findIndex(({ index }) => index === call.index);
  if (needsAttention(call)) return place < 0 ? [...active, call] : active.with(place, call);
  return place < 0 ? active : active.toSpliced(place, 1);
}

/** Keeps the list short in a run that repeats one action many times: of its successes, only the latest can matter. */
function possibleTwins(state: RunState, seal: string): string[] {
  const calls = callsWithSeal(state, seal).filter((call) =>
    isWrite(call.effect) ? !endedWithNoEffect(call) : !isFinished(call),
  );
  const latestSuccess = calls.reduce<Call | undefined>(
    (latest, call) => (call.result && call.result.at >= (latest?.result?.at ?? -Infinity) ? call : latest),
    undefined,
  );
  return calls.filter((call) => !call.result || call === latestSuccess).map(({ id }) => id);
}
