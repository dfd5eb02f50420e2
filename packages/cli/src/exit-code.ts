import { type ErrorCode, isOncewardError } from "@onceward/core";
import { visible } from "@onceward-dev/operator/text";
import { CommanderError } from "commander";

export const ExitCode = {
  ok: 0,
  /** The request was understood and refused, or a check did not pass. */
  refused: 1,
  usage: 2,
  /** Trying again may help. */
  unavailable: 3,
  unreadable: 4,
  unexpected: 70,
} as const;

const BY_ERROR_CODE: Partial<Record<ErrorCode, number>> = {
  "invalid-config": ExitCode.usage,
  "invalid-arguments": ExitCode.usage,
  "invalid-request": ExitCode.usage,
  "limit-exceeded": ExitCode.usage,
  "store-misconfigured": ExitCode.usage,
  "store-unavailable": ExitCode.unavailable,
  "store-full": ExitCode.unavailable,
  "gate-busy": ExitCode.unavailable,
  "journal-corrupt": ExitCode.unreadable,
  "head-mismatch": ExitCode.unreadable,
  "format-too-new": ExitCode.unreadable,
  "decryption-failed": ExitCode.unreadable,
};

export function exitCodeOf(code: ErrorCode): number {
  return BY_ERROR_CODE[code] ?? ExitCode.refused;
}

/** Says on standard error what went wrong, and returns the exit code for it. */
export function reportFailure(error: unknown): number {
  // Commander has already printed its message, the help or the version.
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitCode.ok : ExitCode.usage;
  if (isOncewardError(error)) {
    console.error(`onceward: ${error.code}: ${visible(error.message)}`);
    return exitCodeOf(error.code);
  }
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  console.error(`onceward: unexpected failure: ${trace.split("\n").map(visible).join("\n")}`);
  return ExitCode.unexpected;
}
