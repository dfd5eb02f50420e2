interface Timer {
  at: number;
  callback(): void;
}

// Queued from a promise callback, a tick runs only once no promise callback is left.
const promisesSettle = () => new Promise((resolve) => process.nextTick(resolve));

/** True time. It moves only when everything that can run has run. */
export class Clock {
  now = Date.UTC(2027, 0, 1);
  /** Latest first, so that the next one is taken from the end. */
  readonly #timers: Timer[] = [];

  after(delayMs: number, callback: () => void): () => void {
    const timers = this.#timers;
    const timer = { at: this.now + Math.max(0, Math.ceil(delayMs)), callback };
    let place = timers.length;
    while (place > 0 && (timers[place - 1] as Timer).at <= timer.at) place--;
    timers.splice(place, 0, timer);
    return () => {
      const found = timers.lastIndexOf(timer);
      if (found >= 0) timers.splice(found, 1);
    };
  }

  /** Stops early once `isDone` says so. */
  async run(forMs: number, isDone = () => false): Promise<void> {
    const until = this.now + forMs;
    await undefined;
    await promisesSettle();
    while (!isDone()) {
      const next = this.#timers.at(-1);
      if (!next || next.at > until) {
        this.now = until;
        return;
      }
      this.#timers.pop();
      this.now = next.at;
      next.callback();
      await promisesSettle();
    }
  }
}
