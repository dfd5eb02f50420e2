import { type Call, isUnsettled } from "./call.ts";
import type { Payload } from "./payload.ts";
import { lookUp, type PersistentMap, valuesOf } from "./persistent-map.ts";

/** The fold of a run's nodes. Immutable. */
export interface RunState {
  readonly calls: PersistentMap<Call>;
  /** The ids that are bound to a twin. */
  readonly duplicates: PersistentMap<{ id: string; of: string; index: number }>;
  /** For each seal, oldest first: its latest call, and the earlier ones that can still count as a twin. */
  readonly bySeal: PersistentMap<readonly string[]>;
  readonly steps: PersistentMap<Payload>;
  /** The calls that keep the run open. */
  readonly active: readonly Call[];
  /** Calls and duplicates. */
  readonly callCount: number;
  readonly stepCount: number;
  readonly openedAt: number | undefined;
  readonly updatedAt: number | undefined;
  /** A `closed` run takes no more nodes; a `pruned` one has lost its calls too. */
  readonly retention: "whole" | "closed" | "pruned";
}

export const EMPTY_RUN: RunState = {
  calls: undefined,
  duplicates: undefined,
  bySeal: undefined,
  steps: undefined,
  active: [],
  callCount: 0,
  stepCount: 0,
  openedAt: undefined,
  updatedAt: undefined,
  retention: "whole",
};

/** The call that an id names, directly or as a duplicate. */
export function findCall(state: RunState, id: string): Call | undefined {
  return lookUp(state.calls, lookUp(state.duplicates, id)?.of ?? id);
}

export function callsWithSeal(state: RunState, seal: string): Call[] {
  return lookUp(state.bySeal, seal)?.flatMap((id) => lookUp(state.calls, id) ?? []) ?? [];
}

export function callsInOrder(state: RunState): Call[] {
  return valuesOf(state.calls).sort((first, second) => first.index - second.index);
}

/** Whether pruning must wait. */
export function hasUnsettledCalls(state: RunState): boolean {
  return state.active.some(isUnsettled);
}

export function isOpen(state: RunState): boolean {
  return state.active.length > 0 && state.retention === "whole";
}
