import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@onceward/core";

/** What one check works with. */
export interface CheckContext extends Pick<Store, "journal" | "gate"> {
  /** Starts every name that the check uses, so that the backend may be shared and need not be empty. */
  scope: string;
  /** How long to wait for something that is only promised to happen eventually. */
  patienceMs: number;
  /** Repeats the assertion until it holds, and fails with its last error after `patienceMs`. */
  eventually(assertion: () => unknown): Promise<void>;
}

/** Checks by the behaviour that they demand. They assert with `node:assert`, and so need no test runner. */
export type Checks = Record<string, (context: CheckContext) => Promise<void>>;

export function checkContext({ journal, gate }: Store, patienceMs: number): CheckContext {
  return {
    journal,
    gate,
    scope: `${randomUUID()}/`,
    patienceMs,
    async eventually(assertion) {
      const giveUpAt = performance.now() + patienceMs;
      for (;;) {
        try {
          await assertion();
          return;
        } catch (error) {
          if (performance.now() >= giveUpAt) throw error;
        }
        await sleep(25);
      }
    },
  };
}
