import type { Node } from "../format/node.ts";
import { tooNew } from "../format/validate-node.ts";
import { type Heap, popped, pushed } from "./heap.ts";
import { lookUp, type PersistentMap, withEntry, withoutEntry } from "./persistent-map.ts";

/** The fold of a budget's stream, from any record that is no later than the last one's `from`. */
export interface BudgetState {
  /** The reservation of each call that still counts. */
  readonly entries: PersistentMap<Node<"RESERVATION">>;
  readonly count: number;
  readonly spent: bigint;
  /** The limit of the latest call that reserved. */
  readonly limit: number | undefined;
  /** Both heaps may also hold what has been released or replaced since. */
  readonly byExpiry: Heap<string>;
  readonly byAge: Heap<Node<"RESERVATION">>;
  readonly nodes: number;
}

export const EMPTY_BUDGET: BudgetState = {
  entries: undefined,
  count: 0,
  spent: 0n,
  limit: undefined,
  byExpiry: undefined,
  byAge: undefined,
  nodes: 0,
};

type Holding = { holderRun: string; holderCall: string };

const entryKey = ({ holderRun, holderCall }: Holding) => JSON.stringify([holderRun, holderCall]);
export const entryOf = (state: BudgetState, holding: Holding) => lookUp(state.entries, entryKey(holding));

export function evolveBudget(before: BudgetState, node: Node): BudgetState {
  if (node.kind === "OPENED") return before;
  if (node.kind !== "RESERVATION" && node.kind !== "RELEASE") throw tooNew(`${node.kind} node`);
  const key = entryKey(node);
  const replaced = lookUp(before.entries, key);
  const state = { ...withoutAmount(before, key), nodes: before.nodes + 1 };
  if (node.kind === "RELEASE") return budgetAt(state, node.at);

  const isRestated = replaced?.serial === node.serial;
  const reserved: BudgetState = {
    entries: withEntry(state.entries, key, node),
    count: state.count + 1,
    spent: state.spent + BigInt(node.amount),
    limit: isRestated ? state.limit : node.limit,
    byExpiry: replaced?.until === node.until ? state.byExpiry : pushed(state.byExpiry, node.until, key),
    byAge: pushed(state.byAge, state.nodes, node),
    nodes: state.nodes,
  };
  return budgetAt(reserved, node.at);
}

/** The budget without what has stopped counting by `now`. The top of `byAge` is then the oldest entry. */
export function budgetAt(budget: BudgetState, now: number): BudgetState {
  let state = budget;
  let { byExpiry, byAge } = state;
  for (; byExpiry && byExpiry.order <= now; byExpiry = popped(byExpiry)) {
    if (lookUp(state.entries, byExpiry.value)?.until === byExpiry.order) state = withoutAmount(state, byExpiry.value);
  }
  while (byAge && entryOf(state, byAge.value) !== byAge.value) byAge = popped(byAge);
  return { ...state, byExpiry, byAge };
}

function withoutAmount(state: BudgetState, key: string): BudgetState {
  const entry = lookUp(state.entries, key);
  if (!entry) return state;
  return {
    ...state,
    entries: withoutEntry(state.entries, key),
    count: state.count - 1,
    spent: state.spent - BigInt(entry.amount),
  };
}
