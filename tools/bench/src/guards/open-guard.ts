import type { Address } from "../backends.ts";
import { type Effect, type Guard, instantEffect } from "./workload.ts";

/** Which guard to open, and on what. Plain JSON. */
export interface GuardSpec {
  name: keyof typeof MODULES;
  address: Address;
  /** Onceward's tool has a business key, takes a gate lease, or counts against one budget that never runs out. */
  tool?: "plain" | "keyed" | "gated" | "budgeted";
  /** How long a silent worker is taken to be alive, where the guard has such a setting. */
  leaseMs?: number;
}

// Loaded on demand, so that no guard shares a process with another's code.
const MODULES = {
  onceward: () => import("./onceward.ts"),
  floor: () => import("./floor.ts"),
  powertools: () => import("./powertools.ts"),
  dbos: () => import("./dbos.ts"),
  "onceward-transaction": () => import("./onceward-transaction.ts"),
  "dbos-transaction": () => import("./dbos-transaction.ts"),
  "bare-commits": () => import("./bare-commits.ts"),
};

export async function openGuard(spec: GuardSpec, effect: Effect = instantEffect): Promise<Guard> {
  const { open } = await MODULES[spec.name]();
  return open(spec, effect);
}
