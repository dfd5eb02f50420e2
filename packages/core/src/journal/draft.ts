import { type Link, linkTo } from "../trajectory/hash-chain.ts";
import { FORMAT, type Node } from "../trajectory/node.ts";

/** How a kind of stream is folded. */
export interface Fold<State> {
  initial: State;
  evolve(state: State, node: Node, hash: string): State;
  isOpen(state: State): boolean;
}

/** A record being put together. Nothing in it is true until the record is appended. */
export class Draft<State> {
  readonly links: Link[] = [];
  /** The state after each link. */
  readonly states: State[] = [];
  readonly now: number;
  state: State;
  head: string | null;
  bytes = 0;
  readonly #stream: string;
  readonly #fold: Fold<State>;

  constructor(stream: string, fold: Fold<State>, state: State, head: string | null, now: number) {
    this.#stream = stream;
    this.#fold = fold;
    this.state = state;
    this.head = head;
    this.now = now;
  }

  add(node: Node): void {
    if (this.head === null) this.#link({ at: this.now, kind: "OPENED", format: FORMAT, stream: this.#stream });
    this.#link(node);
  }

  /** Returns a function that takes back whatever is added from now on. */
  checkpoint(): () => void {
    const { state, head, bytes } = this;
    const { length } = this.links;
    return () => {
      Object.assign(this, { state, head, bytes });
      this.links.length = length;
      this.states.length = length;
    };
  }

  #link(node: Node): void {
    const link = linkTo(this.head, node);
    this.state = this.#fold.evolve(this.state, node, link.hash);
    this.head = link.hash;
    this.links.push(link);
    this.states.push(this.state);
    this.bytes += Buffer.byteLength(link.line) + Buffer.byteLength(node.payload?.line ?? "") + 2;
  }
}
