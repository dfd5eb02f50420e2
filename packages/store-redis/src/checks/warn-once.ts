import type { Finding } from "@onceward/core/adapter";
import type { Settings } from "../options.ts";

/** Passes a finding on if it is a warning, once for each check. */
export type Warn = (finding: Finding | undefined) => void;

export function warnOnce({ onWarning }: Settings): Warn {
  const given = new Set<string>();
  // A listener that fails has no bearing on the server's fitness, and must not end the process.
  const tell = async (message: string) => onWarning(message);
  return (finding) => {
    if (finding?.status !== "warning" || given.has(finding.check)) return;
    given.add(finding.check);
    tell(finding.message).catch((error) => process.emitWarning(`redisStore's onWarning threw: ${error}`));
  };
}
