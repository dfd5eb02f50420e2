export type MaybePromise<T> = T | PromiseLike<T>;

export function isPromiseLike<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === "function";
}

/** For a callback that must answer at once: if it was async, its rejection must not end the process. */
export function synchronous<T>(answer: T): T {
  if (isPromiseLike(answer)) answer.then(undefined, () => {});
  return answer;
}
