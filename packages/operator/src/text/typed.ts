import { isSafeNumber, parse } from "lossless-json";

/** Core keeps this much of a note, and cuts the rest. */
export const MAX_NOTE_LENGTH = 2_000;

/** Why a note would not be recorded as it was typed, if so. */
export function noteProblem(note = ""): string | undefined {
  if (note.length <= MAX_NOTE_LENGTH) return undefined;
  const [length, limit] = [note.length, MAX_NOTE_LENGTH].map((figure) => figure.toLocaleString("en"));
  return `The note has ${length} characters, and the limit is ${limit}. Shorten it.`;
}

/** Why JSON that a person typed would not be stored as it stands, if so. It follows a subject, as in "The result". */
export function jsonProblem(text: string): string | undefined {
  let problem: string | undefined;
  function parseNumber(digits: string): string {
    if (Math.abs(Number(digits)) > Number.MAX_SAFE_INTEGER) problem ??= "has a number too large to keep exactly";
    else if (!isSafeNumber(digits)) problem ??= `has a number that would be stored as ${Number(digits)}`;
    return digits;
  }
  try {
    JSON.parse(text);
  } catch {
    return 'is not JSON. Write it as in {"refundId":"re_1"}, with text in double quotes';
  }
  try {
    parse(text, null, parseNumber);
  } catch {
    return "gives one name two values, or is nested too deeply";
  }
  return problem && `${problem}. Put it in double quotes`;
}
