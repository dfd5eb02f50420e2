import { leaseGate } from "../gate/lease-gate.ts";
import type { Store } from "../journal/store.ts";
import { type Environment, systemEnvironment } from "../time/environment.ts";
import { memoryJournal } from "./memory-journal.ts";
import { memoryLeases } from "./memory-leases.ts";

/** A store inside this process, for tests. Several runtimes can share one. It does not survive a crash. */
export function memoryStore(options: { environment?: Environment } = {}): Store {
  const environment = options?.environment ?? systemEnvironment;
  return {
    journal: memoryJournal(),
    gate: leaseGate(memoryLeases(environment), { environment }),
    close: async () => {},
  };
}
