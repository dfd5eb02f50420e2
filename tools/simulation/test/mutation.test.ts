import { expect, test } from "vitest";
import { loadMutant, misfits } from "../src/mutation/mutant.ts";
import { breaks } from "../src/mutation/mutation.ts";
import { MUTATIONS } from "../src/mutation/mutations.ts";
import { describeFailure, runSeeds } from "../src/run-seeds.ts";
import { simulate } from "../src/simulate.ts";

test("every mutation has a name of its own, and still fits core's source", { timeout: 120_000 }, () => {
  expect(misfits(MUTATIONS)).toEqual([]);
  expect(new Set(MUTATIONS.map(({ rule }) => rule)).size).toBe(MUTATIONS.length);
});

test("a mutation whose file has moved says where its text is now", { timeout: 120_000 }, () => {
  const moved = breaks("moved", ["gone.ts", "export function createRuntime(", ""]);
  expect(misfits([moved])).toEqual([expect.stringMatching(/gone\.ts has 0 of .+ That is now in \S+\.ts\.$/)]);
});

test("a broken rule is reported with its seed and a trace", { timeout: 300_000 }, async () => {
  const mutant = await loadMutant(MUTATIONS.find(({ rule }) => rule === "a twin is joined"));
  const { failedSeed } = await runSeeds(mutant, { first: 1, count: 100 });
  const report = describeFailure(await simulate(mutant, failedSeed, { isTraced: true }));
  expect(report).toMatch(/provider +applies effect[\s\S]+Seed \d+ breaks G4/);
});
