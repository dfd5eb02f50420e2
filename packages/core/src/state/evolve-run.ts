import { isWrite } from "../format/effect-class.ts";
import type { Node } from "../format/node.ts";
import { corrupt, tooNew } from "../format/validate-node.ts";
import { type Call, endedWithNoEffect, isFinished, isUndone, phaseOf } from "./call.ts";
import { evolveCall, sealedCall } from "./evolve-call.ts";
import { withEntry } from "./persistent-map.ts";
import { callsWithSeal, findCall, type RunState } from "./run.ts";
import { callNamed, listUnder, putCall, updateOf } from "./run-update.ts";
import { evolveUndo, followUndo } from "./undo.ts";

/** The run after one more node, whose hash is `hash`. Pure: `state` is left as it was. */
export function evolveRun(state: RunState, node: Node, hash: string): RunState {
  const next = updateOf(state, node.at);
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
      next.bySeal = withEntry(state.bySeal, node.seal, possibleTwins(earlier).concat(node.call));
      return putCall(next, undefined, sealedCall(node, next.callCount++, node.at));
    }
    case "UNDO_REQUESTED":
    case "UNDO":
    case "UNDO_KEPT":
    case "UNDO_STOPPED":
    case "UNDO_FINISHED":
      return evolveUndo(next, node);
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
  const hasEffect = call.result ? !before.result : node.kind === "RESOLUTION" && phaseOf(call) === "abandoned";
  if (hasEffect && isWrite(call.effect)) next.effects = { id: call.id, earlier: state.effects };
  if (call.undoes !== undefined) followUndo(next, call, call.undoes);
  return putCall(next, before, call);
}

/** Keeps the list short in a run that repeats one action many times: of its successes, only the latest can matter. */
function possibleTwins(earlier: Call[]): string[] {
  if (earlier.length === 0) return [];
  const calls = earlier.filter((call) =>
    isWrite(call.effect) ? !endedWithNoEffect(call) && !isUndone(call) : !isFinished(call),
  );
  const latestSuccess = calls.reduce<Call | undefined>(
    (latest, call) => (call.result && call.result.at >= (latest?.result?.at ?? -Infinity) ? call : latest),
    undefined,
  );
  return calls.filter((call) => !call.result || call === latestSuccess).map(({ id }) => id);
}
