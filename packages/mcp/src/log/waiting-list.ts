import type { Runtime } from "@onceward/core";
import { MAX_OWED } from "./ledger.ts";
import { isUnchanged, type OwedCall } from "./ledger-state.ts";
import { SharedValue } from "./shared-value.ts";

interface Page {
  readonly waiting: readonly OwedCall[];
}

/**
 * The calls that await approval and are too many for the ledger, all of which each write would have to carry along.
 * They are spread by action over 256 streams, so that finding one takes one small read.
 */
export class WaitingList {
  readonly #runtime: Runtime;
  readonly #name: string;
  readonly #pages = new Map<string, SharedValue<Page>>();

  constructor(runtime: Runtime, name: string) {
    this.#runtime = runtime;
    this.#name = name;
  }

  /** The calls of this action, among those that share its stream. */
  async near(action: string): Promise<readonly OwedCall[]> {
    return (await this.#pageOf(action).read()).waiting;
  }

  /** Says whether there was room. */
  add(owed: OwedCall): Promise<boolean> {
    return this.#pageOf(owed.action).update((page) => {
      const others = page.waiting.filter(({ call }) => call !== owed.call);
      const hasRoom = others.length < MAX_OWED;
      return { state: hasRoom ? { ...page, waiting: [...others, owed] } : page, answer: hasRoom };
    });
  }

  remove(read: OwedCall): Promise<void> {
    return this.#pageOf(read.action).update((page) => {
      const waiting = page.waiting.filter((owed) => !isUnchanged(owed, read));
      return { state: waiting.length === page.waiting.length ? page : { ...page, waiting }, answer: undefined };
    });
  }

  #pageOf(action: string): SharedValue<Page> {
    const stream = `mcp/${this.#name}/waiting/${action.slice(0, 2)}`;
    const page = this.#pages.get(stream) ?? new SharedValue<Page>(this.#runtime, stream, { waiting: [] });
    this.#pages.set(stream, page);
    return page;
  }
}
