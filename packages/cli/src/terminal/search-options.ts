import { InvalidArgumentError } from "commander";
import { age, instant } from "./option-values.ts";

/** In epoch milliseconds: so long ago, the start of a day in UTC, or a time with its zone. */
export function moment(given: string): number {
  const text = given.trim();
  const minutes = /^([1-9]\d*)\s*min(?:ute)?s?$/i.exec(text)?.[1];
  if (minutes) return Date.now() - Number(minutes) * 60_000;
  try {
    const [day] = /^\d{4}-\d\d-\d\d/.exec(text) ?? [];
    if (day === undefined) return Date.now() - age(text);
    // `Date` would take February 30 for a day in March.
    if (new Date(day).toJSON()?.startsWith(day)) return instant(text === day ? `${day}T00:00Z` : text);
  } catch {
    // Refused below, with all that it could have been.
  }
  throw new InvalidArgumentError(
    "Give how long ago (30min, 12h, 2d, 4w), a day in UTC (2027-03-01) or a time with its zone (2027-03-01T22:00+01:00).",
  );
}

/** For an option that takes any of these words, separated by commas or repeated. */
export function anyOf<Word extends string>(words: readonly Word[]): (text: string, earlier?: Word[]) => Word[] {
  return (text, earlier = []) => {
    const given = text.split(",").map((word) => word.trim().toLowerCase().replace(/[\s_]/g, "-") as Word);
    if (given.every((word) => words.includes(word))) return [...earlier, ...given];
    throw new InvalidArgumentError(`Give one or more of ${words.join(", ")}.`);
  };
}

/** For an option that may be repeated. */
export const repeated = (text: string, earlier: string[] = []) => [...earlier, text];
