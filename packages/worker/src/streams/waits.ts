import type { RunRef } from "@onceward/core";
import { hashOf } from "../hash.ts";
import { Log, type LogAccess } from "./log.ts";
import { tenantPart } from "./open-streams.ts";

const CHANGES_PER_RECORD = 100;

/** What a call waits for, and when a worker first saw that. */
export interface Wait {
  stage: string;
  since: number;
}

/** A wait that has begun or changed or, with `null`, one whose end has been posted. */
export type WaitChange = [toolCallId: string, wait: Wait | null];

type Entry = RunRef & { changes: WaitChange[] };

export const waitsPrefix = (tenant: string | undefined) => `waits/${tenantPart(tenant)}`;

/** The calls of one run that are owed a `settled`. Open while there are any, so that it outlasts the run's own flag. */
export class Waits extends Log<Entry> {
  readonly calls = new Map<string, Wait>();
  run: RunRef | undefined;

  static of(access: LogAccess, { tenant, runId }: RunRef): Waits {
    return new Waits(access, waitsPrefix(tenant) + hashOf(runId));
  }

  protected apply({ tenant, runId, changes }: Entry): void {
    this.run ??= { tenant, runId };
    change(this.calls, changes);
  }

  /** False if another worker wrote first, and the changes have to be worked out again. */
  async record({ tenant, runId }: RunRef, all: WaitChange[]): Promise<boolean> {
    for (let first = 0; first < all.length; first += CHANGES_PER_RECORD) {
      const changes = all.slice(first, first + CHANGES_PER_RECORD);
      const isOpen = change(new Map(this.calls), changes).size > 0;
      if (!(await this.tryAppend({ tenant, runId, changes }, isOpen))) return false;
    }
    return true;
  }
}

function change(calls: Map<string, Wait>, changes: WaitChange[]): Map<string, Wait> {
  for (const [toolCallId, wait] of changes) {
    if (wait) calls.set(toolCallId, wait);
    else calls.delete(toolCallId);
  }
  return calls;
}
