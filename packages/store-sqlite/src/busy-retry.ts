import { setTimeout as sleep } from "node:timers/promises";
import { isBusy } from "./sqlite-error.ts";

const PATIENCE_MS = 5_000;
const MAX_PAUSE_MS = 20;

/** Rethrows unless the database was busy and there is time left. Pauses are random, so that rivals fall out of step. */
function pauseAfter(thrown: unknown, since: number): number {
  const waitedMs = performance.now() - since;
  if (!isBusy(thrown) || waitedMs >= PATIENCE_MS) throw thrown;
  return 1 + Math.random() * Math.min(waitedMs / 10, MAX_PAUSE_MS);
}

/** Repeats the work while the database is busy. SQLite's own busy timeout would stall the event loop instead. */
export async function whenFree<T>(work: () => T): Promise<T> {
  for (const since = performance.now(); ; ) {
    try {
      return work();
    } catch (thrown) {
      await sleep(pauseAfter(thrown, since));
    }
  }
}

/** The same, blocking, for opening. SQLite's own busy timeout does not cover the switch to WAL. */
export function whenFreeSync<T>(work: () => T): T {
  for (const since = performance.now(); ; ) {
    try {
      return work();
    } catch (thrown) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseAfter(thrown, since));
    }
  }
}
