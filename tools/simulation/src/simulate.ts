import { judgeDuties, judgeEffects } from "./judge/judge-history.ts";
import type { Violation } from "./judge/ledger.ts";
import { HOUR_MS } from "./settings.ts";
import { ask } from "./work/agent.ts";
import { cleanUp } from "./work/clean-up.ts";
import { planJobs } from "./work/jobs.ts";
import { storm } from "./work/storm.ts";
import { Worker } from "./work/worker.ts";
import { type Core, World, type Write } from "./world/world.ts";

export interface Verdict {
  seed: number;
  faults: string[];
  violation: Violation | undefined;
  /** How often each fault, node, outcome and excuse occurred. */
  counts: Map<string, number>;
  /** Empty unless it was asked for. */
  trace: string[];
  writes: Write[];
}

/** Runs one seed, from an empty journal until every call has finished. */
export async function simulate(core: Core, seed: number, isTraced = false): Promise<Verdict> {
  const world = new World(core, seed, isTraced);
  const { random, clock, ledger } = world;
  if (world.faults.has("lost-run") && random.chance(0.3)) await loseKeyHolder(world);

  const jobs = planJobs(random, ["r1", "r2", "r3"].slice(0, random.between(1, 3)));
  await storm(world, jobs, { prunes: false });
  judgeDuties(ledger);

  if (!ledger.violation && random.chance(0.2)) {
    await clock.run(HOUR_MS + 10_000);
    // The same work again, in new runs too, so that old keys and pruned runs are asked for.
    const later = jobs.map((job) => {
      const runId = random.pick(["r1", "r4", "r5"]);
      return { ...job, steps: job.steps.map((step) => step.map((intent) => ({ ...intent, runId }))) };
    });
    jobs.push(...later);
    await storm(world, later, { prunes: true });
    judgeDuties(ledger);
  }

  if (!ledger.violation) {
    const stuck = await finish(
      world,
      cleanUp(
        world,
        jobs.flatMap((job) => (job.isOrphan ? [] : job.steps.flat())),
      ),
    );
    if (stuck) ledger.violate("liveness", stuck);
  }
  judgeEffects(ledger);
  return {
    seed,
    faults: [...world.faults],
    violation: ledger.violation,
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
  await clock.run(HOUR_MS / 12, () => done !== undefined || ledger.violation !== undefined);
  if (!done) ledger.violate("liveness", "work without faults never returned");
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
  world.ledger.count("fault: lost-run");
}
