import { setImmediate as idle } from "node:timers/promises";

export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

/** Time that passes only when a test says so, and ids that are the same in every run of the test. */
export function virtualClock() {
  const timers = new Set();
  let now = Date.UTC(2030, 0, 1);
  let ids = 0;

  function fireNext(until) {
    const due = [...timers].filter(({ at, host }) => at <= until && !host.frozen);
    if (due.length === 0) return false;
    const timer = due.reduce((first, other) => (other.at < first.at ? other : first));
    timers.delete(timer);
    now = Math.max(now, timer.at);
    timer.callback();
    return true;
  }

  /** The timers of a host wait for as long as it is `frozen`. */
  const environment = (host = { frozen: false }) => ({
    now: () => now,
    randomUUID() {
      const scattered = (Math.imul(++ids, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");
      return `${scattered}-0000-4000-8000-000000000000`;
    },
    setTimer(callback, delayMs) {
      const timer = { at: now + Math.max(0, delayMs), callback, host };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  });

  return {
    environment,
    now: () => now,
    pendingTimers: () => timers.size,
    sleep: (delayMs) => new Promise((resolve) => environment().setTimer(resolve, delayMs)),

    /** With no argument, only lets everything happen that needs no time. */
    async advance(delayMs = 0) {
      const until = now + delayMs;
      do await idle();
      while (fireNext(until));
      now = until;
    },

    /** Lets as much time pass as the promise needs. */
    async finish(promise) {
      const until = now + HOUR;
      let settled = false;
      const note = () => {
        settled = true;
      };
      promise.then(note, note);
      for (await idle(); !settled; await idle()) {
        if (!fireNext(until)) throw new Error("This would still be waiting after an hour.");
      }
      return promise;
    },
  };
}

/** For a worker whose clock is a day ahead, and whose timers never fire. */
export const dayAhead = (clock) => ({ ...clock.environment({ frozen: true }), now: () => clock.now() + 24 * HOUR });
