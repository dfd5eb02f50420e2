import type { RunRef } from "@onceward/core";
import { storeFailure, type WatchError } from "./watch-error.ts";

/** The work that nobody awaits, so that a single pass and a stop can tell when it has all ended. */
export class Tasks {
  readonly #running = new Set<Promise<void>>();
  readonly #report: (error: WatchError) => void;

  constructor(report: (error: WatchError) => void) {
    this.#report = report;
  }

  add(work: Promise<unknown>, run?: RunRef): void {
    const task: Promise<void> = work
      .catch((error) => this.#report(storeFailure(error, run)))
      .then(() => void this.#running.delete(task));
    this.#running.add(task);
  }

  /** Also waits for the tasks that are added meanwhile. */
  async ended(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
