import { randomUUID } from "node:crypto";
import type { Environment } from "@onceward/core/adapter";

const TWO_DAYS_MS = 2 * 24 * 60 * 60 * 1000;

/** Long enough ago for a run to be pruned, and for an approval to have expired. */
export const twoDaysAgo: Environment = {
  now: () => Date.now() - TWO_DAYS_MS,
  randomUUID,
  setTimer(callback, delayMs) {
    const timer = setTimeout(callback, delayMs).unref();
    return () => clearTimeout(timer);
  },
};

/** A worker whose timers never fire writes nothing more about a tool that hangs, just as if it had been killed. */
export const stopped: Environment = { ...twoDaysAgo, setTimer: () => () => {} };
