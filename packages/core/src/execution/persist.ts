import { isOncewardError } from "../errors/onceward-error.ts";
import { asStoreError } from "../errors/store-error.ts";
import type { Run } from "../runtime/run.ts";
import { setDeadline } from "../time/deadline.ts";
import { backoffMs, sleep } from "../time/sleep.ts";

const MAX_BACKOFF_MS = 2_000;
// With the back-off, about an hour.
const MAX_TRIES = 2_400;

/**
 * Keeps trying to record how an attempt ended, without keeping the process alive. `record` answers nothing to be tried
 * again. Rejects once that is hopeless.
 */
export async function persist<Answer>(run: Run, record: () => Promise<Answer | undefined>): Promise<Answer> {
  const { environment } = run.engine;
  let lastError: unknown = "it kept refusing";
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      const answer = await record();
      if (answer !== undefined) return answer;
    } catch (error) {
      lastError = error;
      if (!mayPass(error)) break;
    }
    await sleep(environment, backoffMs(environment, tries, MAX_BACKOFF_MS), { background: true });
  }
  throw asStoreError(lastError, "The journal");
}

/** Waits one port deadline for what {@link persist} is doing, which then goes on alone. */
export function awhile<Answer>(run: Run, persisting: Promise<Answer | undefined>): Promise<Answer | undefined> {
  const { environment, limits } = run.engine;
  return new Promise((resolve) => {
    const cancelTimer = setDeadline(environment, () => resolve(undefined), limits.portTimeoutMs);
    const settle = (answer?: Answer) => {
      cancelTimer();
      resolve(answer);
    };
    persisting.then(settle, () => settle());
  });
}

function mayPass(error: unknown): boolean {
  return isOncewardError(error) && (error.code.startsWith("store-") || error.code === "limit-exceeded");
}
