/** A process, whose timers wait while it is frozen and die with it. */
interface Owner {
  isAlive: boolean;
  thawsAt: number;
}

interface Timer {
  at: number;
  callback(): void;
  owner: Owner | undefined;
}

// Queued from a promise callback, a tick runs only once no promise callback is left.
const promisesSettle = () => new Promise((resolve) => process.nextTick(resolve));

/** True time. It moves only when everything that can run has run. */
export class Clock {
  now = Date.UTC(2027, 0, 1);
  /** Latest first, so that the next one is taken from the end. */
  readonly #timers: Timer[] = [];

  after(delayMs: number, callback: () => void, owner?: Owner): () => void {
    const timer: Timer = { at: this.now + Math.max(0, Math.ceil(delayMs)), callback, owner };
    this.#insert(timer);
    return () => {
      const found = this.#timers.lastIndexOf(timer);
      if (found >= 0) this.#timers.splice(found, 1);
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
      const { at, callback, owner } = next;
      if (owner?.isAlive === false) continue;
      this.now = at;
      if (owner && at < owner.thawsAt) {
        next.at = owner.thawsAt;
        this.#insert(next);
        continue;
      }
      callback();
      await promisesSettle();
    }
  }

  #insert(timer: Timer): void {
    const timers = this.#timers;
    let place = timers.length;
    for (; place > 0 && (timers[place - 1] as Timer).at <= timer.at; place--)
      timers[place] = timers[place - 1] as Timer;
    timers[place] = timer;
  }
}
