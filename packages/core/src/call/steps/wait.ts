import { type CallRequest, type Evidence, type Learned, START_OVER } from "../../rules/call-request.ts";
import type { Run } from "../../runtime/run.ts";
import type { Call } from "../../state/call.ts";
import { backoffMs, sleep } from "../../time/deadline.ts";

const MAX_POLL_MS = 250;
const MAX_RETRY_DELAY_MS = 1_000;

/** A call that waits holds nothing, and afterwards trusts nothing that it had found out. */
export async function wait(run: Run, { signal }: CallRequest, { gate, waits, waitUntil }: Evidence): Promise<Learned> {
  await gate?.release();
  await pause(run, waits, waitUntil, signal);
  return { ...START_OVER, read: "never", waits: waits + 1, mustBackOff: false };
}

/** The delay before a retry under a proof. */
export async function backOff({ engine: { environment } }: Run, { signal }: CallRequest, call: Call): Promise<Learned> {
  await sleep(environment, backoffMs(environment, 2 + call.attempts.length, MAX_RETRY_DELAY_MS), { signal });
  return { mustBackOff: false };
}

/** Waits until this runtime sees the run change, or it is time to ask the store whether another has changed it. */
export function pause(run: Run, pauses: number, until: number, signal?: AbortSignal): Promise<void> {
  const { environment, waits } = run.engine;
  return new Promise((resolve) => {
    const wake = () => {
      cancelTimer();
      run.writer.listeners.delete(wake);
      waits.delete(wake);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const cancelTimer = environment.setTimer(
      wake,
      Math.min(backoffMs(environment, pauses, MAX_POLL_MS), until - run.now()),
    );
    run.writer.listeners.add(wake);
    waits.add(wake);
    signal?.addEventListener("abort", wake);
  });
}
