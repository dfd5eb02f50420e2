import { type ChainEnd, type Link, linkTo } from "../format/chain.ts";
import { type Command, FORMAT, type Node } from "../format/node.ts";
import { type BudgetState, EMPTY_BUDGET, evolveBudget } from "../state/budget.ts";
import { evolveRun } from "../state/evolve-run.ts";
import { evolveKey, type KeyState } from "../state/key.ts";
import { EMPTY_RUN, isOpen, type RunState } from "../state/run.ts";

/** How a kind of stream is folded. */
export interface Fold<State> {
  initial: State;
  evolve(state: State, node: Node, hash: string): State;
  isOpen(state: State): boolean;
}

export const RUN_FOLD: Fold<RunState> = { initial: EMPTY_RUN, evolve: evolveRun, isOpen };
export const KEY_FOLD: Fold<KeyState> = { initial: undefined, evolve: evolveKey, isOpen: () => false };
export const BUDGET_FOLD: Fold<BudgetState> = { initial: EMPTY_BUDGET, evolve: evolveBudget, isOpen: () => false };

/** A record being put together. Nothing in it is true until the record is appended. */
export class Draft<State> {
  readonly links: Link[] = [];
  /** The state after each link. */
  readonly states: State[] = [];
  readonly now: number;
  bytes = 0;
  readonly #base: { stream: string; fold: Fold<State>; state: State; head: string | null; position: number };

  constructor(
    {
      stream,
      fold,
      state,
      cursor,
    }: { stream: string; fold: Fold<State>; state: State; cursor: { next: number; end: ChainEnd } },
    now: number,
  ) {
    this.#base = { stream, fold, state, head: cursor.end.head, position: cursor.next };
    this.now = now;
  }

  get state(): State {
    return this.states.length > 0 ? (this.states.at(-1) as State) : this.#base.state;
  }

  /** Where its record will go. */
  get position(): number {
    return this.#base.position;
  }

  stateBefore(link: number): State {
    return link > 0 ? (this.states[link - 1] as State) : this.#base.state;
  }

  get head(): string | null {
    return this.links.at(-1)?.hash ?? this.#base.head;
  }

  add(command: Command): void {
    if (this.head === null && command.kind !== "OPENED")
      this.add({ kind: "OPENED", format: FORMAT, stream: this.#base.stream });
    const node: Node = { at: this.now, ...command };
    const link = linkTo(this.head, node);
    if (node.payload)
      node.payload = { hash: node.payload.hash, position: this.#base.position, chunks: node.payload.chunks };
    this.states.push(this.#base.fold.evolve(this.state, node, link.hash));
    this.links.push(link);
    this.bytes += Buffer.byteLength(link.line) + Buffer.byteLength(link.payloadLine ?? "") + 2;
  }

  /** Takes back what was added since it had this many links and bytes. */
  rollBack(links: number, bytes: number): void {
    this.links.length = links;
    this.states.length = links;
    this.bytes = bytes;
  }
}
