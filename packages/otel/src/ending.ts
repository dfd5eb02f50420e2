import { isOncewardError, type Outcome } from "@onceward/core";

/** How a call ended, in words from small sets that quote nothing of the call. */
export interface Ending {
  status: Outcome["status"] | "threw";
  /** Whether the tool ran, the record answered, or neither. */
  disposition: "ran" | "replayed" | "stopped";
  reason: string | undefined;
  /** A call that policy or a person stopped went as it should, and is no error. */
  isError: boolean;
}

/** `hasStarted`: this very request recorded a start. A failure looks the same whether it is new or replayed. */
export function endingOf(outcome: Outcome, hasStarted: boolean): Ending {
  const { status } = outcome;
  const ending = (disposition: Ending["disposition"], reason?: string, isError = false) => ({
    status,
    disposition,
    reason,
    isError,
  });
  switch (outcome.status) {
    case "succeeded":
      return outcome.replayed ? ending("replayed", outcome.duplicateOf ? "duplicate" : "same-call") : ending("ran");
    case "failed": {
      const { code } = outcome.error;
      return ending(code === "invalid-arguments" ? "stopped" : hasStarted ? "ran" : "replayed", code, true);
    }
    case "blocked":
      return outcome.error ? ending("ran", outcome.error.code, true) : ending("stopped", "unknown-outcome");
    case "denied":
      return ending("stopped", outcome.retryable ? "no-decision" : status, outcome.retryable);
    case "unrecorded":
      return ending("ran", status, true);
    default:
      return ending("stopped", status, status === "conflict");
  }
}

/** Core throws only before a tool starts. */
export function endingOfThrow(error: unknown): Ending {
  return {
    status: "threw",
    disposition: "stopped",
    reason: isOncewardError(error) ? error.code : "_OTHER",
    isError: true,
  };
}
