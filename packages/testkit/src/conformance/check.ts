import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@onceward/core";
import type { Subject } from "./subject.ts";

/** What one check works with. */
export interface CheckContext
  extends Pick<Store, "journal" | "gate">,
    Pick<Subject, "leases" | "checksAfter" | "cutOffAfter"> {
  /** The first instance for an even number, and the second for an odd one. */
  instance(index: number): Store;
  /** The two instances in turn. */
  nextInstance(): Store;
  /** Starts every name that the check uses, so that the backend may be shared and need not be empty. */
  scope: string;
  /** How long to wait for something that is only promised to happen eventually. */
  patienceMs: number;
  /** Repeats the assertion until it holds, and fails with its last error after `patienceMs`. */
  eventually(assertion: () => unknown, pause?: () => Promise<unknown>): Promise<void>;
}

/** Checks by the behaviour that they demand. They assert with `node:assert`, and so need no test runner. */
export type Checks = Record<string, (context: CheckContext) => Promise<void>>;

export function checkContext(subject: Subject, patienceMs: number): CheckContext {
  const { first, second, leases, checksAfter, cutOffAfter } = subject;
  const instance = (index: number) => (index % 2 === 0 ? first : second);
  let turn = 0;
  return {
    journal: first.journal,
    gate: first.gate,
    leases,
    checksAfter,
    cutOffAfter,
    instance,
    nextInstance: () => instance(turn++),
    scope: `${randomUUID()}/`,
    patienceMs,
    async eventually(assertion, pause = () => sleep(25)) {
      const giveUpAt = performance.now() + patienceMs;
      for (;;) {
        try {
          await assertion();
          return;
        } catch (error) {
          if (performance.now() >= giveUpAt) throw error;
        }
        await pause();
      }
    },
  };
}
