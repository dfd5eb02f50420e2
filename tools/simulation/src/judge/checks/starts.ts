import { KEY_WINDOW_MS, LEASE_MS, RETRY_REACH_MS, SETTLE_MS, writes } from "../../settings.ts";
import type { Host } from "../../world/host.ts";
import type { Check, Problem } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { isInDoubt, type Line, type LoggedAttempt, type LoggedCall, type LoggedRun } from "../log.ts";

/** When a call may start, and when a run may close. */
export const starts = (ledger: Ledger): Check => ({
  node({ writer, line, run, call }) {
    if (line.kind === "CLOSED" && run) {
      const hasDoubt = [...run.calls.values()].some((each) => writes(each.tool) && each.attempts.some(isInDoubt));
      return hasDoubt && ["G3", "was closed with a write in doubt"];
    }
    if (line.kind !== "START" || !run || !call) return undefined;
    if (line.settleMs !== SETTLE_MS || line.expiresAt !== line.at + LEASE_MS)
      return ["attempts", "started with another lease or settleMs than its runtime was given"];
    if (call.isEnded) return ["G5", "started after it had failed, or was denied or cancelled"];
    if (!writes(call.tool)) return undefined;
    if (call.succeededAt !== undefined) return ["G7", "started after it had succeeded"];
    if (call.abandonedAt !== undefined) return ["G2", "started after it was abandoned"];
    return problemWithOthers(run, call, writer, line) || problemWithRetry(ledger, call, writer, line);
  },
});

function problemWithOthers(run: LoggedRun, call: LoggedCall, host: Host, line: Line): Problem {
  const isOwnAndLive = (attempt: LoggedAttempt) =>
    attempt.state === "running" && attempt.host === host && line.at < attempt.expiresAt;
  for (const other of run.calls.values()) {
    if (other === call || !writes(other.tool)) continue;
    const doubt = other.attempts.find((attempt) => isInDoubt(attempt) && !isOwnAndLive(attempt));
    if (doubt) return ["G3", `started while ${other.id}#${doubt.number} was ${doubt.state}`];
  }
  return undefined;
}

function problemWithRetry(ledger: Ledger, call: LoggedCall, host: Host, line: Line): Problem {
  const [first] = call.attempts;
  if (!first || !call.attempts.some(isInDoubt)) return undefined;
  ledger.count("proof", "retries");
  if (call.tool !== "upsert" || host.provedVersion !== call.version) return ["G2", "started again with no proof"];
  if (line.at + RETRY_REACH_MS > first.startedAt + KEY_WINDOW_MS)
    return ["G2", "was retried too late for its proof's window"];
  const used = call.attempts.filter(({ state }) => state !== "not-started").length;
  return used >= 3 && ["attempts", "had a fourth automatic attempt"];
}
