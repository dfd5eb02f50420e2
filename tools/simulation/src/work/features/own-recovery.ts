import { LEASE_MS, OVERRUN_MS } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import { recoverAll } from "../chores.ts";
import type { Feature } from "../feature.ts";

/** A worker recovers in the process that runs its tools, and goes on doing so while one of them overruns. */
export function ownRecovery(world: World): Feature {
  const { clock, random, ledger } = world;

  return {
    async agent(worker) {
      if (!random.chance(0.35)) return;
      const hasToolRunning = () =>
        ledger.invocations.some(({ host, end, at }) => host === worker && !end && clock.now - at < OVERRUN_MS);
      do {
        await worker.sleep(random.between(LEASE_MS / 2, 2 * LEASE_MS));
        if (hasToolRunning()) await recoverAll(worker);
      } while (!world.isCalm || hasToolRunning());
    },
  };
}
