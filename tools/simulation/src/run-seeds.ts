import { setImmediate } from "node:timers/promises";
import { simulate, type Verdict } from "./simulate.ts";
import type { Core } from "./world/world.ts";

export interface Summary {
  seeds: number;
  counts: Record<string, number>;
  /** The first seed that failed, run again with a trace. */
  failure?: Verdict;
}

/** Runs `count` seeds from `first`, and stops at the first violation. */
export async function runSeeds(core: Core, first: number, count: number): Promise<Summary> {
  const summary: Summary = { seeds: 0, counts: {} };
  for (let seed = first; seed < first + count; seed++) {
    const { violation, counts } = await simulate(core, seed);
    summary.seeds++;
    for (const [what, times] of counts) summary.counts[what] = (summary.counts[what] ?? 0) + times;
    if (violation) return { ...summary, failure: await simulate(core, seed, true) };
    // A seed never yields to the event loop, where an unhandled rejection is reported.
    await setImmediate();
  }
  return summary;
}

export function describeFailure({ seed, faults, violation, trace }: Verdict): string {
  return [
    ...trace,
    "",
    `Seed ${seed} breaks ${violation?.rule}: ${violation?.message}`,
    `Its faults: ${faults.join(", ") || "none"}. Run it again with: npm run sim -- --first ${seed} --seeds 1`,
  ].join("\n");
}
