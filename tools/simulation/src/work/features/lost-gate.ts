import { LEASE_MS } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";

/** The gate's store forgets every lease, while the journal stays healthy. */
export function lostGate(world: World): Feature {
  const { clock, random, ledger } = world;

  function strike() {
    if (world.strikes("lost-gate", 0.5)) {
      ledger.trace?.("world", "the gate loses its leases");
      world.leases.clear();
      for (const host of ledger.hosts.values()) host.wasDisturbed = true;
    }
    if (!world.isCalm && world.faults.has("lost-gate")) clock.after(random.between(0, 2 * LEASE_MS), strike);
  }

  return { storm: strike };
}
