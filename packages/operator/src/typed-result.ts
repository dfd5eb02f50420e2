import { OncewardError } from "@onceward/core";

/** Parses a result that an operator typed. Every replay will get it, so nothing in it may change on the way. */
export function parseResult(text: string): unknown {
  let problem = 'is not JSON. Write it as in {"refundId":"re_1"}, with text in double quotes';
  try {
    return JSON.parse(text, (_name, value) => {
      if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
      problem = "has a number too large to keep exactly. Put it in double quotes";
      throw new RangeError(problem);
    });
  } catch (cause) {
    throw new OncewardError("invalid-request", `The result ${problem}.`, { cause });
  }
}
