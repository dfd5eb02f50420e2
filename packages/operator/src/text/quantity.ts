const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1_000],
] as const;

/** As in "340 ms", "2.5 s" or "12 min". */
export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, least]) => ms >= least) ?? ["ms", 1];
  const amount = Math.max(0, ms) / size;
  return `${amount < 10 ? Math.floor(amount * 10) / 10 : Math.floor(amount)} ${unit}`;
}

/** As in "12 min ago" or "in 3 h". */
export function relativeTime(at: number, now: number): string {
  const distance = Math.abs(at - now);
  const size = UNITS.find(([, least]) => distance >= least)?.[1];
  if (size === undefined) return "now";
  const whole = duration(distance - (distance % size));
  return at > now ? `in ${whole}` : `${whole} ago`;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** As in "refunds/c-17 has spent 1,500 of 2,000". A budget in which nothing counts does not know its limit. */
export function budgetWords({ name, spent, limit }: { name: string; spent: number; limit?: number }): string {
  if (limit === undefined) return `${name} has nothing spent`;
  return `${name} has spent ${spent.toLocaleString("en")} of ${limit.toLocaleString("en")}`;
}
