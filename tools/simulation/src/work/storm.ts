import { LEASE_MS, RENEWAL_BOUND_MS, STORM_MS } from "../settings.ts";
import type { World } from "../world/world.ts";
import { runJob } from "./agent.ts";
import { pruneAll, recoverAll } from "./chores.ts";
import type { Job } from "./jobs.ts";
import { operate } from "./operator.ts";
import { Staff } from "./staff.ts";

// Longer than any freeze, outage, slow tool and slow request in a row.
const LULL_MS = 50 * LEASE_MS;

/** Runs agents, operators, recovery and pruning side by side under the seed's faults, and then lets them wind down. */
export async function storm(world: World, jobs: Job[], { prunes }: { prunes: boolean }): Promise<void> {
  const { random, clock, ledger, features } = world;
  const staff = new Staff(world);
  world.isCalm = false;

  const agents = random.between(1, 3);
  for (let index = 0; index < agents; index++) {
    const own = jobs.filter((_job, place) => place % agents === index || random.chance(0.15));
    staff.supervise("agent", (worker, isRestart) =>
      Promise.all([
        ...own.filter((job) => !(isRestart && job.isOrphan)).map((job) => runJob(worker, job)),
        ...features.map((feature) => feature.agent?.(worker)),
      ]),
    );
  }
  if (random.chance(0.8)) staff.repeat("operator", random.pick([LEASE_MS / 2, 2 * LEASE_MS]), operate);
  if (random.chance(0.6)) staff.repeat("cron", LEASE_MS, recoverAll);
  if (prunes) staff.repeat("pruner", 2 * LEASE_MS, pruneAll);
  for (const feature of features) feature.storm?.(staff);

  await clock.run(random.between(STORM_MS / 3, STORM_MS));
  world.isCalm = true;
  ledger.trace?.("world", "the faults stop");
  await clock.run(LULL_MS);
  // A tool that never ends keeps its lease up to the bound.
  if (ledger.invocations.some(({ host, end }) => host.isAlive && !end)) await clock.run(RENEWAL_BOUND_MS);
  world.judge.lull();
}
