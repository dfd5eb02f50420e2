import { setImmediate } from "node:timers/promises";
import { add, type Summary } from "../run-seeds.ts";
import type { SeedRange } from "../seed-range.ts";
import { HOUR_MS, LEASE_MS } from "../settings.ts";
import { operate } from "./operator.ts";
import { type Sabotage, Scene } from "./scene.ts";
import { Window } from "./window.ts";

const STORM_MS = 30 * LEASE_MS;
// A write that is never answered keeps its lease for ten minutes, and only then can it be found not applied.
const CALM_MS = HOUR_MS;

/** Runs one seed: two or three windows work on one MCP server's name, through faults and then without, until all is done. */
export async function simulateMcp(seed: number, options: { isTraced?: boolean; sabotage?: Sabotage } = {}) {
  const scene = new Scene(seed, options.isTraced ?? false, options.sabotage);
  const { world } = scene;
  const { clock, ledger, random } = world;
  let working = random.between(2, 3);
  world.isCalm = false;
  for (let number = 1; number <= working; number++) {
    const open = () => new Window(scene, number).work().then(() => working--, ledger.expect.bind(ledger));
    clock.after(random.pick([0, random.between(0, 4 * LEASE_MS)]), open);
  }
  operate(scene).catch((error) => ledger.expect(error));

  const isDone = () => working === 0 || ledger.violations.length > 0;
  await clock.run(STORM_MS, isDone);
  world.isCalm = true;
  await clock.run(CALM_MS, isDone);
  if (!isDone()) ledger.violate("liveness", "work without faults never ended");
  // What was left running may still take effect.
  await clock.run(2 * LEASE_MS);
  return { violation: ledger.violations[0], counts: ledger.counts, trace: ledger.lines };
}

/** Runs a range of seeds, and stops at the first violation. */
export async function runMcpSeeds({ first, count }: SeedRange, sabotage?: Sabotage): Promise<Summary> {
  const summary: Summary = { seeds: 0, counts: {} };
  for (let seed = first; seed < first + count; seed++) {
    const { violation, counts } = await simulateMcp(seed, { sabotage });
    add(summary, { seeds: 1, counts });
    if (violation) return { ...summary, failedSeed: seed };
    await setImmediate();
  }
  return summary;
}

export async function describeMcpFailure(seed: number): Promise<string> {
  const { violation, trace } = await simulateMcp(seed, { isTraced: true });
  const end = trace.findIndex((line) => line.endsWith(`${violation?.rule}: ${violation?.message}`));
  return [...trace.slice(0, end + 1), "", `Seed ${seed} breaks "${violation?.rule}": ${violation?.message}`].join("\n");
}
