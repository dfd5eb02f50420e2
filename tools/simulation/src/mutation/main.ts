import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { inParallel, JOBS_OPTION } from "../parallel.ts";
import { RANGE_OPTIONS, rangeOf, wholeNumber } from "../seed-range.ts";
import type { Finding, Hunt } from "./hunt-process.ts";
import { misfits } from "./mutant.ts";
import { MUTATIONS } from "./mutations.ts";

/** For each rule, the seed that caught it last. A change to the world or to core may make one stale. */
const MEMORY = new URL("./seeds.json", import.meta.url);

const { values, positionals } = parseArgs({ options: { ...RANGE_OPTIONS, ...JOBS_OPTION }, allowPositionals: true });
const range = rangeOf(values, 10_000);
const chosen = MUTATIONS.filter(
  ({ rule }) => positionals.length === 0 || positionals.some((words) => rule.includes(words)),
);
const problems = chosen.length === 0 ? ["No rule has any of those words in its name."] : misfits(chosen);
if (problems.length > 0) {
  console.error(problems.join("\n"));
  process.exit(1);
}

const seeds: Record<string, number> = JSON.parse(readFileSync(MEMORY, "utf8"));
const hunts = chosen.map((mutation): Hunt => ({ mutation, remembered: seeds[mutation.rule], range }));
let caught = 0;

const script = new URL("./hunt-process.ts", import.meta.url);
await inParallel(script, wholeNumber("jobs", values.jobs), hunts, ({ caughtBy, text }: Finding, { mutation }) => {
  console.log(`${mutation.rule.padEnd(52)} ${text}`);
  if (caughtBy === undefined) return undefined;
  caught++;
  if (caughtBy !== seeds[mutation.rule]) remember(mutation.rule, caughtBy);
  return undefined;
});

console.log(`${caught} of ${chosen.length} broken rules were caught, ${Math.round(process.uptime())} s`);
if (caught < chosen.length) process.exitCode = 1;

function remember(rule: string, seed: number): void {
  seeds[rule] = seed;
  const current = Object.fromEntries(MUTATIONS.map((mutation) => [mutation.rule, seeds[mutation.rule]]));
  writeFileSync(MEMORY, `${JSON.stringify(current, null, 2)}\n`);
}
