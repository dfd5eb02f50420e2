import { type ErrorCode, isOncewardError, type RunRef } from "@onceward/core";
import { messageOf } from "@onceward/core/adapter";

/** A store's own code, or one of the worker's. */
export type WatchErrorCode = ErrorCode | "delivery-failed" | "notice-dropped" | "not-recovered";

/** Something that went wrong while the worker went on. */
export class WatchError extends Error {
  override name = "WatchError";
  readonly code: WatchErrorCode;
  /** The run that it concerns, if any. */
  readonly run: RunRef | undefined;

  constructor(code: WatchErrorCode, message: string, { run, cause }: { run?: RunRef; cause?: unknown } = {}) {
    const where = run && `Run ${JSON.stringify(run.runId)} of tenant ${JSON.stringify(run.tenant)}: `;
    super((where ?? "") + message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.run = run && { tenant: run.tenant, runId: run.runId };
  }
}

export function storeFailure(cause: unknown, run?: RunRef): WatchError {
  return new WatchError(isOncewardError(cause) ? cause.code : "store-unavailable", messageOf(cause), { run, cause });
}
