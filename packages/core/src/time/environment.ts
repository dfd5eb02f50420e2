import { randomUUID } from "node:crypto";

/** All the time and randomness that core uses. Replace it to run core on a virtual clock. */
export interface Environment {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls back once, and returns a function that cancels. A `background` timer does not keep the process alive. */
  setTimer(callback: () => void, delayMs: number, background?: boolean): () => void;
  /** A version 4 UUID. Salts, nonces and idempotency keys come from here, so it must be unpredictable. */
  randomUUID(): string;
  /** Hears of a loss that no caller may be left to hear of. */
  warn?(message: string, code: string): void;
}

/** Node fires a timer at once if its delay is longer than this. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

export const systemEnvironment: Environment = {
  now: () => Date.now(),
  randomUUID: () => randomUUID(),
  warn: (message, code) => process.emitWarning(message, { type: "OncewardWarning", code }),
  setTimer(callback, delayMs, background) {
    const timer = setTimeout(callback, Math.min(Math.max(0, delayMs), MAX_DELAY_MS));
    if (background) timer.unref();
    return () => clearTimeout(timer);
  },
};
