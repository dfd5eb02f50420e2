import { serve } from "../parallel.ts";
import type { Core } from "../releases.ts";
import { runSeeds } from "../run-seeds.ts";
import type { SeedRange } from "../seed-range.ts";
import { simulate } from "../simulate.ts";
import { loadMutant } from "./mutant.ts";
import { breaks, type Mutation } from "./mutation.ts";

export interface Hunt {
  mutation: Mutation;
  /** The seed that caught it last time, which is tried first. */
  remembered: number | undefined;
  range: SeedRange;
}

export interface Finding {
  caughtBy?: number;
  text: string;
}

let unbroken: Promise<Core> | undefined;

serve(async ({ mutation, remembered, range }: Hunt): Promise<Finding> => {
  const { faults } = mutation;
  const mutant = await loadMutant(mutation);
  const again = remembered === undefined ? undefined : await runSeeds(mutant, { first: remembered, count: 1 }, faults);
  const seed = again?.failedSeed ?? (await runSeeds(mutant, range, faults)).failedSeed;
  if (seed === undefined) return { text: "MISSED" };

  unbroken ??= loadMutant(breaks("none"));
  const control = await simulate(await unbroken, seed, { faults });
  if (control.violations.length > 0) return { text: `UNPROVEN: seed ${seed} fails with no rule broken too` };
  const [violation] = (await simulate(mutant, seed, { faults })).violations;
  return {
    caughtBy: seed,
    text: `seed ${seed}, ${violation?.rule}: ${violation?.message.split("\n")[0]?.slice(0, 120)}`,
  };
});
