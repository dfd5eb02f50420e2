import { HOUR_MS, LEASE_MS } from "../settings.ts";
import type { World } from "../world/world.ts";
import { runJob } from "./agent.ts";
import type { Job } from "./jobs.ts";
import { operate } from "./operator.ts";
import { allTools } from "./tools.ts";
import { Worker } from "./worker.ts";

const STORM_MS = 10 * LEASE_MS;
// Longer than any freeze, outage, slow tool and slow request in a row.
const LULL_MS = 40 * LEASE_MS;

/** Runs agents, operators, recovery and pruning side by side under the seed's faults, and then lets them wind down. */
export async function storm(world: World, jobs: Job[], { prunes }: { prunes: boolean }): Promise<void> {
  const { core, random, clock, ledger } = world;
  world.isCalm = false;

  /** Starts a worker, and another whenever that one crashes. */
  function supervise(role: string, work: (worker: Worker, isRestart: boolean) => Promise<unknown>, isRestart = false) {
    if (world.isCalm) return;
    const worker = new Worker(world, role);
    worker.onCrash = () => clock.after(random.between(10, LEASE_MS), () => supervise(role, work, true));
    if (world.strikes("deploy", 0.4)) {
      clock.after(random.between(0, STORM_MS / 2), () => {
        world.version++;
        worker.crash();
      });
    }
    work(worker, isRestart).catch((error) => ledger.expect(error));
  }

  const every = (meanMs: number, chore: (worker: Worker) => Promise<unknown>) => async (worker: Worker) => {
    for (
      await worker.sleep(random.between(0, meanMs));
      !world.isCalm;
      await worker.sleep(random.between(0, 2 * meanMs))
    ) {
      await chore(worker).catch((error) => ledger.expect(error, "store-unavailable"));
    }
  };
  const expectOutages = ({ failures }: { failures: { error: unknown }[] }) => {
    for (const { error } of failures) ledger.expect(error, "store-unavailable", "run-closed");
  };

  const workers = random.between(1, 3);
  for (let index = 0; index < workers; index++) {
    const own = jobs.filter((_job, place) => place % workers === index || random.chance(0.15));
    supervise("agent", (worker, isRestart) =>
      Promise.all(own.filter((job) => !(isRestart && job.isOrphan)).map((job) => runJob(worker, job))),
    );
  }
  if (random.chance(0.8)) supervise("operator", every(random.pick([LEASE_MS / 2, 2 * LEASE_MS]), operate));
  if (random.chance(0.6)) {
    supervise(
      "cron",
      every(LEASE_MS, (worker) => core.recover(worker.runtime, { tools: allTools(worker) }).then(expectOutages)),
    );
  }
  if (prunes) {
    supervise(
      "pruner",
      every(LEASE_MS, (worker) => core.pruneRuns(worker.runtime, { olderThanMs: HOUR_MS }).then(expectOutages)),
    );
  }

  await clock.run(random.between(STORM_MS / 3, STORM_MS));
  world.isCalm = true;
  ledger.trace?.("world", "the faults stop");
  await clock.run(LULL_MS);
}
