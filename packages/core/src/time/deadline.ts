import { OncewardError } from "../errors/onceward-error.ts";
import type { Environment } from "./environment.ts";

export type MaybePromise<T> = T | PromiseLike<T>;

export function isPromiseLike<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === "function";
}

// A timer that fires later than this was held up by the process itself.
const LATE_MS = 10;
const GRACE_MS = 1_000;
const MAX_GRACES = 5;

/** A timer for an answer. After a blocked event loop timers run before I/O, so a late one lets the answer in first. */
export function setDeadline(
  environment: Environment,
  expire: () => void,
  timeoutMs: number,
  background?: boolean,
): () => void {
  let dueAt = environment.now() + timeoutMs;
  let graces = 0;
  let cancel = environment.setTimer(check, timeoutMs, background);

  function check() {
    const now = environment.now();
    if (now - dueAt <= LATE_MS || ++graces > MAX_GRACES) return expire();
    dueAt = now + Math.min(timeoutMs, GRACE_MS);
    cancel = environment.setTimer(check, dueAt - now, background);
  }
  return () => cancel();
}

/** For a callback that must answer at once: if it was async, its rejection must not end the process. */
export function synchronous<T>(answer: T): T {
  if (isPromiseLike(answer)) answer.then(undefined, () => {});
  return answer;
}

/** Stops waiting for `work` after `timeoutMs`. The work itself goes on, and may still take effect. */
export function withDeadline<T>(
  environment: Environment,
  timeoutMs: number,
  what: string,
  work: MaybePromise<T>,
  background?: boolean,
): Promise<T> {
  if (!isPromiseLike(work)) return Promise.resolve(work);
  return new Promise((resolve, reject) => {
    const expire = () =>
      reject(
        new OncewardError(
          "store-unavailable",
          `${what} did not answer within ${timeoutMs} ms. Check that it is up and reachable, then try again.`,
        ),
      );
    const cancel = setDeadline(environment, expire, timeoutMs, background);
    work.then(
      (value) => {
        cancel();
        resolve(value);
      },
      (error) => {
        cancel();
        reject(error);
      },
    );
  });
}
