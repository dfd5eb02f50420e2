export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

/** The wait after this many failures in a row: a second, and then twice the one before. */
export function backoffMs(failures: number, maxMs: number): number {
  return Math.min(SECOND * 2 ** (failures - 1), maxMs);
}
