import { OncewardError } from "../errors/onceward-error.ts";
import { isPromiseLike, type MaybePromise } from "../ports/maybe-promise.ts";
import type { Environment } from "./environment.ts";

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
    const expire = () => reject(noAnswer(what, timeoutMs));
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

function noAnswer(what: string, timeoutMs: number): OncewardError {
  return new OncewardError(
    "store-unavailable",
    `${what} did not answer within ${timeoutMs} ms. Check that it is up and reachable, then try again.`,
  );
}

/** Gives each of many answers, awaited one after another, its own `timeoutMs`. They share a timer. */
export class RollingDeadline {
  readonly #environment: Environment;
  readonly #timeoutMs: number;
  readonly #what: string;
  readonly #background: boolean;
  #awaited: { since: number; reject(error: unknown): void } | undefined;
  #cancelTimer: (() => void) | undefined;

  constructor(environment: Environment, timeoutMs: number, what: string, background: boolean) {
    this.#environment = environment;
    this.#timeoutMs = timeoutMs;
    this.#what = what;
    this.#background = background;
  }

  /** Like {@link withDeadline}. The timer outlives the answer, until `stop`. */
  meet<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#awaited = { since: this.#environment.now(), reject };
      if (!this.#cancelTimer) this.#watch(this.#timeoutMs);
      Promise.resolve(work).then(resolve, reject);
    });
  }

  stop(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  #watch(delayMs: number): void {
    const watched = this.#awaited;
    const expire = () => {
      this.#cancelTimer = undefined;
      // If it has been answered since, rejecting it does nothing.
      if (this.#awaited === watched) return watched?.reject(noAnswer(this.#what, this.#timeoutMs));
      const waitedMs = this.#environment.now() - (this.#awaited?.since ?? 0);
      this.#watch(this.#timeoutMs - Math.min(Math.max(0, waitedMs), this.#timeoutMs));
    };
    this.#cancelTimer = setDeadline(this.#environment, expire, delayMs, this.#background);
  }
}

/** Resolves after the delay, or as soon as the signal aborts. */
export function sleep(
  environment: Environment,
  delayMs: number,
  { signal, background }: { signal?: AbortSignal; background?: boolean } = {},
): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = () => {
      cancel();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = environment.setTimer(wake, delayMs, background);
    signal?.addEventListener("abort", wake);
  });
}

/** Doubles from 10 ms up to `maxMs`, with jitter so that rivals do not keep colliding. */
export function backoffMs(environment: Environment, tries: number, maxMs: number): number {
  const jitter = Number.parseInt(environment.randomUUID().slice(0, 4), 16) / 0x10000;
  return Math.ceil(Math.min(10 * 2 ** tries, maxMs) * (0.5 + jitter / 2));
}
