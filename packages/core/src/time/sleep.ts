import type { Environment } from "./environment.ts";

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
