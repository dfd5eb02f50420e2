import type { Node } from "../format/node.ts";
import type { Payload } from "../format/payload.ts";
import type { Call, IdList } from "./call.ts";
import { lookUp, type PersistentMap, valuesOf } from "./persistent-map.ts";

/** The fold of a run's nodes. Immutable, and without any payload's text. */
export interface RunState {
  readonly calls: PersistentMap<Call>;
  /** For each id that is bound to a twin, the twin's id. */
  readonly duplicates: PersistentMap<string>;
  /** For each seal, oldest first: its latest call, and the earlier ones that can still count as a twin. */
  readonly bySeal: PersistentMap<readonly string[]>;
  readonly steps: PersistentMap<Payload>;
  /** The calls that keep the run open. */
  readonly active: PersistentMap<Call>;
  readonly doubts: readonly Doubts[];
  /** The writes that have succeeded or been abandoned, the latest first. */
  readonly effects: IdList | undefined;
  /** The undo request that is open. */
  readonly undo: UndoRequest | undefined;
  readonly endedUndos: PersistentMap<UndoRequest>;
  /** Calls and duplicates. */
  readonly callCount: number;
  readonly stepCount: number;
  readonly updatedAt: number | undefined;
  /** A `closed` run takes no more nodes; a `pruned` one has lost its calls too. */
  readonly retention: "whole" | "closed" | "pruned";
}

/** A count of one runtime's write attempts that are in doubt, so that a start need not look at each of thousands. */
export interface Doubts {
  readonly runtime: string;
  /** All their leases last until this, which is a whole second. Minus infinity if the log says that they are unknown. */
  readonly leasedUntil: number;
  readonly count: number;
}

export interface UndoRequest {
  readonly id: string;
  readonly actor: string;
  readonly requestedAt: number;
  /** It covers the writes among this many first calls or, of those, the ones in `calls`. */
  readonly callCount: number;
  readonly calls: readonly string[] | undefined;
  readonly stop?: Node<"UNDO_STOPPED">;
}

export const EMPTY_RUN: RunState = {
  calls: undefined,
  duplicates: undefined,
  bySeal: undefined,
  steps: undefined,
  active: undefined,
  doubts: [],
  effects: undefined,
  undo: undefined,
  endedUndos: undefined,
  callCount: 0,
  stepCount: 0,
  updatedAt: undefined,
  retention: "whole",
};

/** The call that an id names, directly or as a duplicate. */
export function findCall(state: RunState, id: string): Call | undefined {
  return lookUp(state.calls, lookUp(state.duplicates, id) ?? id);
}

export function callsWithSeal(state: RunState, seal: string): Call[] {
  return lookUp(state.bySeal, seal)?.map((id) => lookUp(state.calls, id) as Call) ?? [];
}

export function oldestFirst(calls: PersistentMap<Call>): Call[] {
  return valuesOf(calls).sort((first, second) => first.index - second.index);
}

export function isOpen(state: RunState): boolean {
  return (state.active !== undefined || state.undo !== undefined) && state.retention === "whole";
}
