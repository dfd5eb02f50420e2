import { backoffMs, sleep } from "../time/deadline.ts";
import type { Environment } from "../time/environment.ts";

const MAX_POLL_MS = 250;
// Other processes can only poll, and would never find free a resource that is always handed straight on.
const TURN_MS = 2_000;

/** One caller in a queue. */
export interface Waiter {
  readonly giveUpAt: number;
  readonly signal: AbortSignal | undefined;
  /** Its turn came while it was asking the store, so the answer may be out of date. */
  isCalled?: boolean;
  wake?: (() => void) | undefined;
}

/** The callers of one process that wait for the same thing. Only the first polls, and a release here wakes it. */
export class GateQueue {
  readonly #environment: Environment;
  readonly #waiters = new Set<Waiter>();
  #turnStartsAt: number;

  constructor(environment: Environment) {
    this.#environment = environment;
    this.#turnStartsAt = environment.now();
  }

  get isEmpty(): boolean {
    return this.#waiters.size === 0;
  }

  /** Resolves when the waiter should ask the store again, at the latest as its wait ends. */
  async wait(waiter: Waiter, tries: number): Promise<void> {
    const environment = this.#environment;
    const { giveUpAt, signal } = waiter;
    this.#waiters.add(waiter);
    const pollMs = this.#first === waiter ? backoffMs(environment, tries, MAX_POLL_MS) : Infinity;
    if (!waiter.isCalled && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        const wake = () => {
          cancel();
          signal?.removeEventListener("abort", wake);
          waiter.wake = undefined;
          resolve();
        };
        const cancel = environment.setTimer(wake, Math.min(pollMs, giveUpAt - environment.now()));
        signal?.addEventListener("abort", wake);
        waiter.wake = wake;
      });
    }
    const quietMs = Math.min(Math.min(this.#turnStartsAt, giveUpAt) - environment.now(), MAX_POLL_MS);
    if (quietMs > 0) await sleep(environment, quietMs, { signal });
    waiter.isCalled = false;
  }

  leave(waiter: Waiter): void {
    const wasFirst = this.#first === waiter;
    this.#waiters.delete(waiter);
    if (wasFirst) this.#callFirst();
  }

  /** A holder in this process has let go. After a long turn, other processes get one poll's time to take over. */
  released(): void {
    const now = this.#environment.now();
    if (now - this.#turnStartsAt >= TURN_MS) this.#turnStartsAt = now + MAX_POLL_MS;
    this.#callFirst();
  }

  get #first(): Waiter | undefined {
    return this.#waiters.values().next().value;
  }

  #callFirst(): void {
    const first = this.#first;
    if (!first) return;
    first.isCalled = true;
    first.wake?.();
  }
}
