import { OncewardError } from "../errors/onceward-error.ts";
import type { Environment } from "./environment.ts";

export type MaybePromise<T> = T | PromiseLike<T>;

export function isPromiseLike<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === "function";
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
    const cancel = environment.setTimer(expire, timeoutMs, background);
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
