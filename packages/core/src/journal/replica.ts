import { isOncewardError } from "../errors/onceward-error.ts";
import type { Link } from "../trajectory/hash-chain.ts";
import type { Draft, Fold } from "./draft.ts";
import type { Journal } from "./journal.ts";
import { type Cursor, located, readChain, START } from "./read-chain.ts";

/** A stream's fold as far as it has been read or written here. Holds only what the journal has confirmed. */
export class Replica<State> {
  readonly stream: string;
  readonly fold: Fold<State>;
  state: State;
  cursor: Cursor = START;
  /** Roughly how much of the stream it stands for. */
  bytes = 0;

  constructor(stream: string, fold: Fold<State>) {
    this.stream = stream;
    this.fold = fold;
    this.state = fold.initial;
  }

  /** Takes on a draft that is now in the journal as `record`. */
  adopt(draft: Draft<State>, record: string): void {
    this.state = draft.state;
    this.cursor = { next: this.cursor.next + 1, end: { head: draft.head }, lastRecord: record };
    this.bytes += record.length;
  }

  /** Reads and folds what others have appended. `visit` sees each new record. */
  async catchUp(journal: Journal, visit?: (links: Link[], record: string | undefined) => void): Promise<void> {
    try {
      await this.#follow(journal, visit);
    } catch (error) {
      // Records also vanish when a run is pruned.
      if (!isOncewardError(error, "journal-corrupt") || !(await this.#isPruned(journal))) throw error;
      Object.assign(this, { state: this.fold.initial, cursor: START, bytes: 0 });
      await this.#follow(journal, visit);
    }
  }

  async #follow(journal: Journal, visit?: (links: Link[], record: string | undefined) => void): Promise<void> {
    for await (const { links, cursor } of readChain(journal, this.stream, this.cursor)) {
      this.state = located(this.stream, this.cursor.next, () =>
        links.reduce((state, { node, hash }) => this.fold.evolve(state, node, hash), this.state),
      );
      this.cursor = cursor;
      this.bytes += cursor.lastRecord?.length ?? 0;
      visit?.(links, cursor.lastRecord);
    }
  }

  async #isPruned(journal: Journal): Promise<boolean> {
    for await (const { cursor } of readChain(journal, this.stream, START)) return cursor.end.afterTombstone === true;
    return false;
  }
}
