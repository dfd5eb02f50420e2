import { writes } from "../../settings.ts";
import type { Host } from "../../world/host.ts";
import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { attemptOf, callOf } from "../log.ts";

// A few requests to a healthy store, and well short of any wait.
const PROMPT_MS = 150;

/** A worker that drains may send a caller elsewhere without reading what has become of the call. */
export const isTurnedAway = ({ clock }: Ledger, host: Host, status: string) =>
  status === "in-progress" && clock.now >= host.drainsFrom;

/** A worker that drains starts nothing, leaves calls for others to start, and reports truly what it has left. */
export const shutdown = (ledger: Ledger): Check => ({
  node: ({ writer, line }) =>
    line.kind === "START" &&
    line.at - writer.skewMs > writer.drainsFrom && ["drain", "was started by a worker that was draining"],

  outcome({ host, intent, invocations, at }, { status, toolCallId }) {
    const { now } = ledger.clock;
    if (now < host.drainsFrom || invocations.length > 0) return undefined;
    const call = callOf(ledger, { ...intent, toolCallId });
    const hasEnded = !call || call.isEnded || call.attempts.length > 0;
    if ((status === "failed" || status === "cancelled") && !hasEnded)
      return ["drain", "though another worker can start it"];
    const isHealthy = !host.wasDisturbed && !host.world.faults.has("broken-policy");
    // A lookup is work too, and takes as long as its provider does.
    const hasLookedUp = ledger.lookups.some((lookup) => lookup.host === host && lookup.at >= at);
    if (hasLookedUp && host.world.faults.has("slow-provider")) return undefined;
    // A seal that keeps losing its place in a busy log is at work, and not waiting.
    const waitedMs = now - Math.max(at, host.drainsFrom, host.lostRaceAt);
    return status === "in-progress" && isHealthy && waitedMs > PROMPT_MS && ["drain", `${waitedMs} ms into a drain`];
  },

  drainage(host, { drained, running, unrecorded }) {
    ledger.count("drain", drained ? "left nothing" : "left something");
    for (const invocation of ledger.invocations) {
      if (invocation.host !== host) continue;
      const { context, end, name, tool } = invocation;
      const attempt = attemptOf(ledger, invocation);
      const isUnrecorded = end?.is === "returned" ? !attempt?.hasResult : attempt?.state === "running";
      if (!writes(tool) || (end && (!isUnrecorded || attempt?.run.isClosed))) continue;
      const isReported = (end ? unrecorded : running).some(
        (left) =>
          left.tenant === context.tenant &&
          left.runId === context.runId &&
          callOf(ledger, left) === callOf(ledger, context) &&
          left.attempt === context.fence,
      );
      if (drained || !isReported)
        return ["drain", `left ${name} ${end ? "unrecorded" : "running"}, and did not say so`];
    }
    return undefined;
  },
});
