import { createHash } from "node:crypto";

export type Dice = ReturnType<typeof dice>;

/** The same seed gives the same throws. */
export function dice(seed: string) {
  let throws = 0;
  const fraction = () => createHash("sha256").update(`${seed} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  /** A whole number, with both ends included. */
  const between = (low: number, high: number) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    chance: (share: number) => fraction() < share,
    pick: <T>(options: readonly T[]) => options[between(0, options.length - 1)] as T,
  };
}
