import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Core } from "../releases.ts";
import { simulate } from "../simulate.ts";
import type { Write } from "../world/world.ts";

/** Writes one file for each seed, with all that the seed wrote to the journal, in order. */
export async function record(core: Core, folder: string, first: number, count: number): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (let seed = first; seed < first + count; seed++) {
    const { writes } = await simulate(core, seed);
    writeFileSync(join(folder, `${seed}.json`), JSON.stringify(writes));
  }
}

export interface Difference {
  seed: number;
  /** How many writes were the same before it. */
  index: number;
  before: Write | undefined;
  after: Write | undefined;
}

/** Finds the first write that differs in each seed. Both folders must hold the same seeds. */
export function compare(before: string, after: string): { seeds: number; differences: Difference[] } {
  const seeds = seedsIn(before);
  if (seeds.length === 0 || seeds.join() !== seedsIn(after).join()) {
    throw new Error(`Record the same seeds into ${before} and ${after} first.`);
  }
  const differences = seeds.flatMap((seed) => {
    const [old, fresh] = [writesOf(before, seed), writesOf(after, seed)];
    const longer = old.length > fresh.length ? old : fresh;
    const index = longer.findIndex((_write, at) => JSON.stringify(old[at]) !== JSON.stringify(fresh[at]));
    return index < 0 ? [] : { seed, index, before: old[index], after: fresh[index] };
  });
  return { seeds: seeds.length, differences };
}

const seedsIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((first, second) => first - second);

const writesOf = (folder: string, seed: number): Write[] =>
  JSON.parse(readFileSync(join(folder, `${seed}.json`), "utf8"));
