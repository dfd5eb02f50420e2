import type { RunRef } from "@onceward/core";
import { Log } from "./log.ts";

export const OUTBOX_PREFIX = "outbox/";

/** Core writes one before it appends, at `position` of the run, a record that concerns these waiting calls. */
export interface Mark extends RunRef {
  position: number;
  at: number;
  calls: string[];
}

export const tenantOfOutbox = (stream: string) => decodeURIComponent(stream.split("/")[1] ?? "");

/** One run's outbox, which is open while it has marks that no worker has cleared. */
export class Outbox extends Log<Mark | { cleared: true }> {
  marks: readonly Mark[] = [];
  run: RunRef | undefined;

  protected apply(entry: Mark | { cleared: true }): void {
    if ("cleared" in entry) {
      this.marks = [];
      return;
    }
    this.marks = [...this.marks, entry];
    this.run ??= { tenant: entry.tenant, runId: entry.runId };
  }

  /** Does nothing if another mark has come since these. */
  async clear(handled: readonly Mark[]): Promise<void> {
    if (handled === this.marks && handled.length > 0) await this.tryAppend({ cleared: true }, false);
  }
}
