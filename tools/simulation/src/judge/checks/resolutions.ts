import { SETTLE_MS, writes } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { lookupBehind } from "../log.ts";
import { isOwedLease } from "../owner.ts";

/** An answer is recorded only for the attempt that it covers, and "not applied" only once that has settled. */
export const resolutions = (ledger: Ledger): Check => ({
  node({ writer, line, call, attempt }) {
    if (line.kind !== "RESOLUTION" || !call || !attempt || !writes(call.tool)) return undefined;
    const later = call.attempts
      .slice(attempt.number)
      .filter(({ state }) => !["declined", "not-started", "written-off"].includes(state));
    const isDuplicate =
      line.status === "applied" &&
      ["written-off", "declined"].includes(attempt.state) &&
      later.some(({ state }) => state === "applied");
    if (later.length > 0 && attempt.state !== "disputed" && !isDuplicate)
      return ["attempts", `was resolved for attempt ${attempt.number} after a later one had started`];
    if (line.status !== "not-applied") return undefined;

    const lookup = lookupBehind(ledger, writer, call, line);
    // A fence needs no wait, and has a check of its own.
    if (lookup?.fence !== undefined) return undefined;
    const hadSettled = lookup && lookup.at + writer.skewMs >= attempt.expiresAt + SETTLE_MS;
    if (!hadSettled) return ["G2", "was cleared by a lookup that began before it had settled"];

    // Whatever the log says, a worker knows until when its own tool ran.
    const { invocation } = attempt;
    if (invocation?.host !== writer || !isOwedLease(invocation, lookup.at - SETTLE_MS)) return undefined;
    if (ledger.pardons(writer, "cleared its own tool before that had ended and settled")) return undefined;
    return ["G2", "was cleared by its own worker before its tool had ended and settled"];
  },
});
