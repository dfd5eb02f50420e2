import { LEASE_MS, STORM_MS } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";

/** A worker is told to stop: it drains, and then exits whatever is left. */
export function shutdown(world: World): Feature {
  const { random, clock, ledger } = world;

  return {
    async agent(worker) {
      if (worker.isRelease1 || !world.strikes("shutdown", 0.5)) return;
      await worker.sleep(random.between(0, random.pick([100, LEASE_MS, STORM_MS / 2])));
      worker.drainsFrom = clock.now;
      ledger.trace?.(worker.name, "drains");
      const left = await worker.core.drain(worker.runtime, { timeoutMs: random.pick([0, 300, 3 * LEASE_MS]) });
      world.judge.consult((check) => check.drainage?.(worker, left), `The drain of ${worker.name}`);
      // Its agents go on asking meanwhile.
      if (random.chance(0.5)) await worker.sleep(random.between(0, LEASE_MS));
      worker.crash();
    },
  };
}
