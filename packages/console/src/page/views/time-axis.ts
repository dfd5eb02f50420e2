/** The room for the shortest gap, so that two marks a millisecond apart can both be seen. */
const LEAST_GAP = 1.5;
/** The room for what is still going on. It is fixed, so that the drawing holds still. */
const PRESENT_GAP = 9;

/**
 * Places moments from 0 to 100. A run mixes milliseconds with hours, so a gap gets room by the logarithm of its length:
 * order and overlap stay true, and a quick attempt is still visible beside a night's wait.
 */
export function timeAxis(moments: number[], reachesPresent: boolean): (at: number | undefined) => number {
  const places = new Map<number, number>();
  let length = 0;
  let previous: number | undefined;
  for (const at of [...new Set(moments)].sort((first, second) => first - second)) {
    if (previous !== undefined) length += Math.max(LEAST_GAP, Math.log1p((at - previous) / 20));
    places.set(at, length);
    previous = at;
  }
  const whole = length + (reachesPresent ? Math.max(PRESENT_GAP, length / 6) : 0) || 1;
  return (at) => (at === undefined ? 100 : (100 * (places.get(at) ?? 0)) / whole);
}
