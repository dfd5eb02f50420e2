import { LEASE_MS, OVERRUN_MS, SETTLE_MS } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import { recoverAll } from "../chores.ts";
import type { Feature } from "../feature.ts";
import type { Worker } from "../worker.ts";

/** A worker recovers in the process that runs its tools, and goes on doing so while one of them overruns. */
export function ownRecovery(world: World): Feature {
  const { clock, random, ledger } = world;

  /** Its lease lapses and settles. Back in touch, its sweeps race its heartbeat and the record of its tool's end. */
  async function loseTouch(worker: Worker): Promise<void> {
    const lostMs = LEASE_MS + SETTLE_MS + random.between(0, LEASE_MS);
    ledger.trace?.(worker.name, `is cut off for ${lostMs} ms while its tool runs`);
    worker.cutOffUntil = Math.max(worker.cutOffUntil, clock.now + lostMs);
    await worker.sleep(lostMs);
    await recoverAll(worker);
    await worker.sleep(random.between(0, SETTLE_MS / 2));
  }

  return {
    async agent(worker) {
      if (!random.chance(0.35)) return;
      const hasToolRunning = () =>
        ledger.invocations.some(({ host, end, at }) => host === worker && !end && clock.now - at < OVERRUN_MS);
      do {
        await worker.sleep(random.between(LEASE_MS / 2, 2 * LEASE_MS));
        if (!hasToolRunning()) continue;
        if (world.strikes("outage", 0.4)) await loseTouch(worker);
        await recoverAll(worker);
      } while (!world.isCalm || hasToolRunning());
    },
  };
}
