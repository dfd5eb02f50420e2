import { expect, test } from "vitest";
import { builtCore } from "../src/built-core.ts";
import { loadMutant, mutatedFiles } from "../src/mutation/mutant.ts";
import { MUTATIONS } from "../src/mutation/mutations.ts";
import { describeFailure, runSeeds } from "../src/run-seeds.ts";
import { simulate } from "../src/simulate.ts";
import { FAULTS } from "../src/world/world.ts";

const MINUTES = 60_000;

test("2,000 seeds break no guarantee, and between them meet every fault and outcome", {
  timeout: 10 * MINUTES,
}, async () => {
  const { failure, counts, seeds } = await runSeeds(builtCore, 1, 2_000);
  expect(failure && describeFailure(failure)).toBeUndefined();
  expect(seeds).toBe(2_000);
  const outcomes =
    "succeeded failed denied awaiting-approval cancelled in-progress blocked abandoned conflict unrecorded";
  expect(Object.keys(counts)).toEqual(
    expect.arrayContaining([
      ...FAULTS.map((fault) => `fault: ${fault}`),
      ...outcomes.split(" ").map((status) => `outcome: ${status}`),
    ]),
  );
});

test("a seed gives the same history each time", { timeout: MINUTES }, async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { trace } = await simulate(builtCore, seed, true);
    expect(trace.length).toBeGreaterThan(5);
    expect((await simulate(builtCore, seed, true)).trace).toEqual(trace);
  }
});

test("every mutation still fits core's source", () => {
  for (const mutation of MUTATIONS) expect(mutatedFiles(mutation).size).toBeGreaterThan(0);
});

test("a broken rule is reported with its seed and a trace", { timeout: 2 * MINUTES }, async () => {
  const mutant = await loadMutant(MUTATIONS.find(({ rule }) => rule === "a twin is joined"));
  const { failure } = await runSeeds(mutant, 1, 100);
  expect(describeFailure(failure)).toMatch(/provider +applies effect[\s\S]+Seed \d+ breaks G4/);
});
