import { isOncewardError } from "../errors/onceward-error.ts";
import type { Run } from "../runtime/run.ts";
import { backoffMs, sleep } from "../time/sleep.ts";

const MAX_BACKOFF_MS = 2_000;
// With the back-off, about an hour.
const MAX_TRIES = 2_400;

/**
 * Keeps trying to record how an attempt ended, without keeping the process alive. `record` answers nothing to be tried
 * again. The ticket vouches for the attempt until that is done or given up.
 */
export async function persist<Answer>(
  run: Run,
  ticket: number,
  record: () => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  const { environment, tickets } = run.engine;
  if (tickets.has(ticket)) tickets.set(ticket, "recording");
  try {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      try {
        const answer = await record();
        if (answer !== undefined) return answer;
      } catch (error) {
        if (!mayPass(error)) return undefined;
      }
      await sleep(environment, backoffMs(environment, tries, MAX_BACKOFF_MS), { background: true });
    }
    return undefined;
  } finally {
    tickets.delete(ticket);
  }
}

/** Waits one port deadline for what {@link persist} is doing, which then goes on alone. */
export function awhile<Answer>(run: Run, persisting: Promise<Answer | undefined>): Promise<Answer | undefined> {
  const { environment, limits } = run.engine;
  return new Promise((resolve) => {
    const cancelTimer = environment.setTimer(() => resolve(undefined), limits.portTimeoutMs);
    void persisting.then((answer) => {
      cancelTimer();
      resolve(answer);
    });
  });
}

function mayPass(error: unknown): boolean {
  return isOncewardError(error) && (error.code.startsWith("store-") || error.code === "limit-exceeded");
}
