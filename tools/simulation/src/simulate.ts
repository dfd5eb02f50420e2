import type { Counts, Violation } from "./judge/ledger.ts";
import type { Core } from "./releases.ts";
import { HOUR_MS } from "./settings.ts";
import { ask } from "./work/agent.ts";
import { cleanUp } from "./work/clean-up.ts";
import { planJobs } from "./work/jobs.ts";
import { storm } from "./work/storm.ts";
import { Worker } from "./work/worker.ts";
import { World, type WorldOptions, type Write } from "./world/world.ts";

export interface Verdict {
  seed: number;
  faults: string[];
  /** The first is the one to look at. */
  violations: Violation[];
  /** How often each fault, node, outcome and excuse occurred. */
  counts: Counts;
  /** Empty unless it was asked for. */
  trace: string[];
  writes: Write[];
}

/** Runs one seed, from an empty journal until every call has finished. */
export async function simulate(core: Core, seed: number, options: WorldOptions = {}): Promise<Verdict> {
  const world = new World(core, seed, options);
  const { random, clock, ledger } = world;
  if (world.faults.has("lost-run") && !ledger.booksTrips && random.chance(0.3)) await loseKeyHolder(world);

  const jobs = planJobs(random, ["r1", "r2", "r3"].slice(0, random.between(1, 3)), ledger.booksTrips);
  await storm(world, jobs, { prunes: false });

  if (ledger.violations.length === 0 && random.chance(0.2)) {
    await clock.run(HOUR_MS + 10_000);
    // The same work again, in new runs too, so that old keys and pruned runs are asked for.
    const later = jobs.map((job) => {
      const runId = random.pick(["r1", "r4", "r5"]);
      return { ...job, steps: job.steps.map((step) => step.map((intent) => ({ ...intent, runId }))) };
    });
    jobs.push(...later);
    await storm(world, later, { prunes: true });
  }

  if (ledger.violations.length === 0) {
    const stuck = await finish(
      world,
      cleanUp(
        world,
        jobs.flatMap((job) => (job.isOrphan ? [] : job.steps.flat())),
      ),
    );
    if (stuck) ledger.violate("liveness", stuck);
  }
  world.judge.end();
  return {
    seed,
    faults: [...world.faults],
    violations: ledger.violations,
    counts: ledger.counts,
    trace: ledger.lines,
    writes: world.writes,
  };
}

async function finish<Result>({ clock, ledger }: World, work: Promise<Result>): Promise<Result | undefined> {
  let done: { result?: Result } | undefined;
  work
    .catch((error) => void ledger.expect(error))
    .then((result) => {
      done = { result };
    });
  await clock.run(HOUR_MS / 12, () => done !== undefined || ledger.violations.length > 0);
  if (!done && ledger.violations.length === 0) ledger.violate("liveness", "work without faults never returned");
  return done?.result;
}

/** A keyed call succeeds, and then the store loses its run, but not its claim. */
async function loseKeyHolder(world: World): Promise<void> {
  const worker = new Worker(world, "agent");
  const args = { order: "A", cents: 5 };
  await finish(
    world,
    ask(worker, {
      tenant: "acme",
      runId: "lost",
      principal: "agent",
      tool: "ship",
      args,
      toolCallId: "lost",
      repeat: false,
    }),
  );
  worker.crash();
  world.streams.delete("run/acme/lost");
  world.ledger.count("fault", "lost-run");
}
