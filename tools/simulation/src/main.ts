import { parseArgs } from "node:util";
import { builtCore } from "./built-core.ts";
import { describeFailure, runSeeds } from "./run-seeds.ts";

const REPORT_EVERY = 5_000;

const { values } = parseArgs({
  options: { first: { type: "string", default: "1" }, seeds: { type: "string", default: "100000" } },
});
const first = Number(values.first);
const seeds = Number(values.seeds);
if (!Number.isSafeInteger(first) || !Number.isSafeInteger(seeds) || seeds < 1) {
  throw new Error("Give --first and --seeds as whole numbers, such as --first 1 --seeds 2000.");
}

const totals = new Map<string, number>();
for (let done = 0; done < seeds; done += REPORT_EVERY) {
  const count = Math.min(REPORT_EVERY, seeds - done);
  const { counts, failure } = await runSeeds(builtCore, first + done, count);
  if (failure) {
    console.error(describeFailure(failure));
    process.exitCode = 1;
    break;
  }
  for (const [what, times] of Object.entries(counts)) totals.set(what, (totals.get(what) ?? 0) + times);
  console.error(`${done + count} of ${seeds} seeds, ${Math.round(process.uptime())} s`);
}

if (!process.exitCode) {
  for (const what of [...totals.keys()].sort()) console.log(`${String(totals.get(what)).padStart(10)}  ${what}`);
  console.log(`${seeds} seeds from ${first}, no violation`);
}
