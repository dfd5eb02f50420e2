import { setImmediate } from "node:timers/promises";
import { addCount, type Counts } from "./judge/ledger.ts";
import type { Core } from "./releases.ts";
import type { SeedRange } from "./seed-range.ts";
import { simulate, type Verdict } from "./simulate.ts";
import type { Fault } from "./world/world.ts";

export interface Summary {
  seeds: number;
  counts: Counts;
  /** The first seed that failed. */
  failedSeed?: number;
}

/** Runs a range of seeds, and stops at the first violation. */
export async function runSeeds(core: Core, { first, count }: SeedRange, faults?: Fault[]): Promise<Summary> {
  const summary: Summary = { seeds: 0, counts: {} };
  // Core makes many errors that it expects, and only a seed that is run again with a trace needs their stacks.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    for (let seed = first; seed < first + count; seed++) {
      const { violations, counts } = await simulate(core, seed, { faults });
      add(summary, { seeds: 1, counts });
      if (violations.length > 0) return { ...summary, failedSeed: seed };
      // A seed never yields to the event loop, where an unhandled rejection is reported.
      await setImmediate();
    }
    return summary;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function add(total: Summary, { seeds, counts }: Summary): void {
  total.seeds += seeds;
  for (const [group, members] of Object.entries(counts)) {
    for (const [what, times] of Object.entries(members)) addCount(total.counts, group, what, times);
  }
}

export function describeFailure({ seed, faults, violations: [violation], trace }: Verdict): string {
  const untilViolation = trace.findIndex((line) => line.endsWith(`${violation?.rule}: ${violation?.message}`));
  return [
    ...trace.slice(0, untilViolation + 1),
    "",
    `Seed ${seed} breaks ${violation?.rule}: ${violation?.message}`,
    `Its faults: ${faults.join(", ") || "none"}. Run it again with: npm run sim -- --first ${seed} --seeds 1`,
  ].join("\n");
}
