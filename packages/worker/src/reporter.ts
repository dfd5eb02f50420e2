import type { Environment } from "@onceward/core/adapter";
import { visible } from "@onceward-dev/operator/text";
import { MINUTE } from "./backoff.ts";
import type { WatchOptions } from "./options.ts";
import type { WatchError } from "./watch-error.ts";

const MAX_REMEMBERED = 1_000;

/** Hands errors to the host. An outage would repeat one on every sweep, so the same is told once a minute. */
export function reporter(environment: Environment, onError: WatchOptions["onError"]): (error: WatchError) => void {
  const told = new Set<string>();
  let forgetAt = 0;
  const tell = async (error: WatchError) =>
    onError ? onError(error) : environment.warn?.(visible(error.message), error.code);

  return (error) => {
    if (environment.now() >= forgetAt || told.size >= MAX_REMEMBERED) {
      told.clear();
      forgetAt = environment.now() + MINUTE;
    }
    if (told.has(error.message)) return;
    told.add(error.message);
    // A broken handler must not stop the worker.
    tell(error).catch(() => {});
  };
}
