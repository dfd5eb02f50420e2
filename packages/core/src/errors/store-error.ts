import { messageOf } from "./message-of.ts";
import { isOncewardError, OncewardError } from "./onceward-error.ts";

/** Gives a code to whatever an adapter threw. A failure that it did not classify counts as an outage. */
export function asStoreError(thrown: unknown, what: string): OncewardError {
  if (isOncewardError(thrown)) return thrown;
  return new OncewardError(
    "store-unavailable",
    `${what} failed (${messageOf(thrown)}). Check that it is up and reachable, then try again.`,
    { cause: thrown },
  );
}
