import type { Sample, Subject } from "./subject.ts";

/** How two subjects compared. The figures are those of the round with the median ratio. */
export interface Comparison {
  ours: Sample;
  theirs: Sample;
  /** Taken within one round, so that a slow moment of the machine cancels out. */
  ratio: number;
  lowestRatio: number;
  highestRatio: number;
}

/** Measures the two in turn, and swaps who goes first in each round. The first `warmUps` rounds are thrown away. */
export async function pairedRounds(
  ours: Pick<Subject, "round">,
  theirs: Pick<Subject, "round">,
  { rounds, warmUps }: { rounds: number; warmUps: number },
): Promise<Comparison> {
  const pairs: { ours: Sample; theirs: Sample }[] = [];
  for (let round = -warmUps; round < rounds; round++) {
    const pair =
      round % 2 === 0
        ? { ours: await ours.round(), theirs: await theirs.round() }
        : { theirs: await theirs.round(), ours: await ours.round() };
    if (round >= 0) pairs.push(pair);
  }
  const ranked = pairs
    .map((pair) => ({ ...pair, ratio: pair.ours.value / pair.theirs.value }))
    .sort((first, second) => first.ratio - second.ratio);
  const middle = ranked[(rounds - 1) / 2];
  if (!middle) throw new Error("Only an odd number of rounds has a middle one.");
  const ratios = ranked.map(({ ratio }) => ratio);
  return { ...middle, lowestRatio: Math.min(...ratios), highestRatio: Math.max(...ratios) };
}
