import { expect, test } from "vitest";
import { builtCore } from "../src/releases.ts";
import { describeFailure, runSeeds } from "../src/run-seeds.ts";
import { simulate } from "../src/simulate.ts";
import { FAULTS } from "../src/world/world.ts";

const MINUTES = 60_000;

test("2,000 seeds break no guarantee, and between them meet every fault and outcome", {
  timeout: 20 * MINUTES,
}, async () => {
  const { failedSeed, counts, seeds } = await runSeeds(builtCore, { first: 1, count: 2_000 });
  expect(failedSeed && describeFailure(await simulate(builtCore, failedSeed, { isTraced: true }))).toBeUndefined();
  expect(seeds).toBe(2_000);
  expect(Object.keys(counts.fault).sort()).toEqual(FAULTS.toSorted());
  const met = {
    outcome: "succeeded failed denied awaiting-approval cancelled in-progress blocked abandoned conflict unrecorded",
    pending: "unknown clock-ahead approval expired unstarted key-held out-of-attempts",
  };
  for (const [group, members] of Object.entries(met)) {
    expect(Object.keys(counts[group])).toEqual(expect.arrayContaining(members.split(" ")));
  }
  expect(Object.keys(counts["release 1"])).toEqual(
    expect.arrayContaining(["refused a run", "let a running tool's lease lapse"]),
  );
});

test("a seed gives the same history each time", { timeout: 5 * MINUTES }, async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { trace, writes } = await simulate(builtCore, seed, { isTraced: true });
    expect(trace.length).toBeGreaterThan(5);
    expect(await simulate(builtCore, seed, { isTraced: true })).toMatchObject({ trace, writes });
  }
});
