import { parseArgs } from "node:util";
import { inParallel, JOBS_OPTION } from "./parallel.ts";
import { builtCore } from "./releases.ts";
import { add, describeFailure, type Summary } from "./run-seeds.ts";
import { RANGE_OPTIONS, rangeOf, split, wholeNumber } from "./seed-range.ts";
import { simulate } from "./simulate.ts";

const SEEDS_AT_ONCE = 100;
const REPORT_EVERY = 5_000;

const { values } = parseArgs({ options: { ...RANGE_OPTIONS, ...JOBS_OPTION } });
const range = rangeOf(values, 100_000);
const total: Summary = { seeds: 0, counts: {} };
const failedSeeds: number[] = [];

const script = new URL("./seed-process.ts", import.meta.url);
await inParallel(script, wholeNumber("jobs", values.jobs), split(range, SEEDS_AT_ONCE), (summary: Summary) => {
  add(total, summary);
  if (total.seeds % REPORT_EVERY < summary.seeds) {
    console.error(`${total.seeds} of ${range.count} seeds, ${Math.round(process.uptime())} s`);
  }
  if (summary.failedSeed === undefined) return undefined;
  failedSeeds.push(summary.failedSeed);
  return "stop";
});

if (failedSeeds.length > 0) {
  console.error(describeFailure(await simulate(builtCore, Math.min(...failedSeeds), { isTraced: true })));
  process.exitCode = 1;
} else {
  const rows = Object.entries(total.counts).flatMap(([group, members]) =>
    Object.entries(members).map(([what, times]) => ({ name: `${group}: ${what}`, times })),
  );
  for (const { name, times } of rows.sort((first, second) => first.name.localeCompare(second.name, "en"))) {
    console.log(`${String(times).padStart(10)}  ${name}`);
  }
  console.log(`${range.count} seeds from ${range.first}, no violation, ${Math.round(process.uptime())} s`);
}
