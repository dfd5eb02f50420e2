import { OncewardError } from "@onceward/core";
import { jsonProblem } from "./text/typed.ts";

/** Parses JSON that an operator typed. It is stored for good, so nothing in it may change on the way. */
export function parseTypedJson(text: string, subject: string): unknown {
  const problem = jsonProblem(text);
  if (problem) throw new OncewardError("invalid-request", `${subject} ${problem}.`);
  return JSON.parse(text);
}
