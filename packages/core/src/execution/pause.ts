import type { Run } from "../runtime/run.ts";
import { backoffMs } from "../time/sleep.ts";

const MAX_POLL_MS = 250;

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
