import { writes } from "../../settings.ts";
import type { Check, Problem } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import type { LoggedAttempt } from "../log.ts";
import { isTransactional } from "./transactions.ts";

/** The log says truly how each attempt ended, and a worker that is alive records all that it knows. */
export const attempts = (ledger: Ledger): Check => ({
  node({ line, call, attempt }) {
    if (!call || !attempt || !writes(call.tool)) return undefined;
    const { invocation } = attempt;
    const wasDeclined = invocation?.end?.is === "declined";
    switch (line.kind) {
      case "NOT_STARTED":
        return invocation && ["G2", "is recorded as not started, but its tool was invoked"];
      case "FAILURE":
        // A transactional call fails once its last attempt has been cleared.
        if (attempt.state === "written-off" && isTransactional(ledger, { host: attempt.host, tool: call.tool }))
          return undefined;
        return !wasDeclined && ["G2", "is recorded as not applied, which its tool never said"];
      case "UNKNOWN":
        return (
          wasDeclined && !invocation.abortedAt && ["attempts", "is unknown, though its tool proved it not applied"]
        );
      default:
        return undefined;
    }
  },

  lull() {
    for (const [name, run] of ledger.runs) {
      if (run.isClosed) continue;
      for (const call of new Set(run.calls.values())) {
        for (const attempt of writes(call.tool) ? call.attempts : []) {
          const problem = attempt.host.isAlive && problemWithSilence(attempt);
          if (!problem) continue;
          if (run.isTooNew && ledger.pardons(attempt.host, "could not record in a run that it refuses")) continue;
          return [problem[0], `${name}/${call.id}#${attempt.number} ${problem[1]}`];
        }
      }
    }
    return undefined;
  },
});

function problemWithSilence(attempt: LoggedAttempt): Problem {
  const { host, invocation, state, hasResult, landedInTime, expiresAt, unknownAt = 0 } = attempt;
  // Release 1 does not record this, and the effects that it repeats are counted apart.
  if (
    state === "unknown" &&
    !host.isRelease1 &&
    Math.max(expiresAt, unknownAt) - host.skewMs < (invocation?.endedAt ?? 0)
  )
    return ["attempts", "had run for longer than the log says, so it settles too early"];
  if (invocation?.end?.is === "returned" && !hasResult) return ["G7", "had returned a result that was never recorded"];
  return !invocation && landedInTime && state === "running" && ["attempts", "never ran, and the log does not say so"];
}
