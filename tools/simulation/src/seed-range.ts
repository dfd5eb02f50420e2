export const RANGE_OPTIONS = { first: { type: "string" }, seeds: { type: "string" } } as const;

export interface SeedRange {
  first: number;
  count: number;
}

export function wholeNumber(flag: string, given: string | number): number {
  const value = Number(given);
  if (Number.isSafeInteger(value) && value >= 1) return value;
  throw new Error(`Give --${flag} as a whole number from 1 up, not ${JSON.stringify(given)}.`);
}

/** Reads `--first` and `--seeds`. */
export const rangeOf = (values: { first?: string; seeds?: string }, defaultCount: number): SeedRange => ({
  first: wholeNumber("first", values.first ?? 1),
  count: wholeNumber("seeds", values.seeds ?? defaultCount),
});

export function split({ first, count }: SeedRange, size: number): SeedRange[] {
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => ({
    first: first + index * size,
    count: Math.min(size, count - index * size),
  }));
}
