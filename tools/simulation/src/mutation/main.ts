import { runSeeds } from "../run-seeds.ts";
import { loadMutant } from "./mutant.ts";
import { MUTATIONS } from "./mutations.ts";

// The seeds that `npm test` runs, on which the unbroken core has no violation.
const SEEDS = 2_000;

const wanted = process.argv.slice(2);
const chosen = MUTATIONS.filter(({ rule }) => wanted.length === 0 || wanted.some((words) => rule.includes(words)));
let missed = 0;

for (const mutation of chosen) {
  const { failure } = await runSeeds(await loadMutant(mutation), 1, SEEDS);
  if (!failure) missed++;
  const finding = failure
    ? `seed ${failure.seed}, ${failure.violation?.rule}: ${failure.violation?.message.slice(0, 120)}`
    : "MISSED";
  console.log(`${mutation.rule.padEnd(52)} ${finding}`);
}

console.log(`${chosen.length - missed} of ${chosen.length} broken rules were caught`);
process.exitCode = missed > 0 || chosen.length === 0 ? 1 : 0;
