import { median } from "./median.ts";
import type { Sample, Subject } from "./subject.ts";

/** How two subjects compared. Each figure is a median over the rounds. */
export interface Comparison {
  ours: Sample;
  theirs: Sample;
  /** Of each round's own ratio, so that a slow moment of the machine cancels out. */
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
  const ratios = pairs.map((pair) => pair.ours.value / pair.theirs.value);
  return {
    ours: medianSample(pairs.map((pair) => pair.ours)),
    theirs: medianSample(pairs.map((pair) => pair.theirs)),
    ratio: median(ratios),
    lowestRatio: Math.min(...ratios),
    highestRatio: Math.max(...ratios),
  };
}

function medianSample(samples: Sample[]): Sample {
  const cpus = samples.flatMap(({ cpu }) => cpu ?? []);
  return { value: median(samples.map(({ value }) => value)), cpu: cpus.length > 0 ? median(cpus) : undefined };
}
