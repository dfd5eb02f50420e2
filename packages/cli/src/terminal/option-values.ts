import { InvalidArgumentError } from "commander";

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function hexHash(text: string): string {
  if (/^[\da-f]{64}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError("Give all 64 hexadecimal digits.");
}

const HOURS: Record<string, number> = { h: 1, d: 24, w: 168 };

/** In milliseconds. There is no "m", which could mean minutes or months. */
export function age(text: string): number {
  const [, amount, unit = ""] = /^([1-9]\d*)\s*(h|hours?|d|days?|w|weeks?)$/.exec(text.trim().toLowerCase()) ?? [];
  const hours = HOURS[unit.charAt(0)];
  if (hours !== undefined) return Number(amount) * hours * 3_600_000;
  throw new InvalidArgumentError("Give whole hours, days or weeks, as in 12h, 90d or 4w.");
}

/** In epoch milliseconds. A time without a zone would mean another moment on another machine. */
export function instant(text: string): number {
  const at = Date.parse(text);
  if (/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/.test(text) && at >= 0) return at;
  throw new InvalidArgumentError("Give a time with its zone, as in 2026-03-01T02:15:00Z.");
}
