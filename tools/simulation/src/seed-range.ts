export const RANGE_OPTIONS = { first: { type: "string" }, seeds: { type: "string" } } as const;

export interface SeedRange {
  first: number;
  count: number;
}

/** Reads `--first` and `--seeds`. */
export function rangeOf(values: { first?: string; seeds?: string }, defaultCount: number): SeedRange {
  const first = Number(values.first ?? 1);
  const count = Number(values.seeds ?? defaultCount);
  if (![first, count].every((value) => Number.isSafeInteger(value) && value >= 1)) {
    throw new Error("Give --first and --seeds as whole numbers from 1 up, such as --first 1 --seeds 2000.");
  }
  return { first, count };
}
