import { OncewardError } from "./onceward-error.ts";

/**
 * A write throws this when it is certain that this attempt had no effect and cannot have one later, as when the
 * provider declined it. The call then fails instead of blocking its run. A timeout or a dropped connection is not that.
 */
export class NotAppliedError extends OncewardError {
  override name = "NotAppliedError";

  constructor(message = "The tool did not apply its effect.", options?: { cause?: unknown }) {
    super("not-applied", message, options);
  }
}
