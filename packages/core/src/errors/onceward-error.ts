import { messageOf } from "./message-of.ts";

/** Every `code` that an {@link OncewardError} can carry. Codes are stable; messages are not. */
export type ErrorCode =
  // Misuse
  | "invalid-config"
  | "invalid-arguments"
  | "invalid-request"
  | "limit-exceeded"
  | "unknown-call"
  | "not-succeeded"
  | "run-closed"
  // An approval or an operator's answer that was refused
  | "approval-rejected"
  | "stale-attempt"
  | "too-early"
  | "not-in-doubt"
  // The store
  | "store-unavailable"
  | "store-misconfigured"
  | "store-full"
  | "gate-busy"
  | "journal-corrupt"
  | "head-mismatch"
  | "format-too-new"
  | "decryption-failed"
  // Tools
  | "not-applied"
  | "not-idempotent"
  // An outcome other than success, where it has to be thrown
  | "failed"
  | "denied"
  | "awaiting-approval"
  | "cancelled"
  | "in-progress"
  | "blocked"
  | "abandoned"
  | "conflict"
  | "unrecorded";

// A registered symbol is the same in every copy of core that a process loads, which a class is not.
const brand = Symbol.for("onceward.error");

/** The error that Onceward throws. Branch on `code`; the message says what to do next. */
export class OncewardError extends Error {
  override name = "OncewardError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, brand, { value: true });
  }
}

/**
 * Recognises an {@link OncewardError}, with the given code if there is one, even from another copy of core.
 *
 * @example
 * if (isOncewardError(error, "store-unavailable")) retryLater();
 */
export function isOncewardError(error: unknown, code?: ErrorCode): error is OncewardError {
  if (typeof error !== "object" || error === null || !(brand in error)) return false;
  return code === undefined || ("code" in error && error.code === code);
}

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

/** Gives a code to whatever an adapter threw. A failure that it did not classify counts as an outage. */
export function asStoreError(thrown: unknown, what: string): OncewardError {
  if (isOncewardError(thrown)) return thrown;
  return new OncewardError(
    "store-unavailable",
    `${what} failed (${messageOf(thrown)}). Check that it is up and reachable, then try again.`,
    { cause: thrown },
  );
}
