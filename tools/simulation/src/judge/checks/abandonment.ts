import { LEASE_MS, MAX_CLOCK_LEAD_MS, writes } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { callOf } from "../log.ts";
import { isTurnedAway } from "./shutdown.ts";

/** A call is abandoned if an operator gave up that call, or the one that holds its key, and in no other case. */
export const abandonment = (ledger: Ledger): Check => ({
  node({ writer, line, tenant, call, attempt }) {
    if (!call) return undefined;
    if (line.kind === "RESOLUTION" && line.status === "abandoned") {
      const wasAsked = ledger.answers.some(
        (given) =>
          given.host === writer &&
          given.status === "abandoned" &&
          given.idempotencyKey === call.idempotencyKey &&
          given.attempt === attempt?.number,
      );
      if (!wasAsked) return ["attempts", "is recorded as abandoned, which no operator said"];
      const leftMs = attempt?.state === "running" && attempt.host !== writer ? attempt.expiresAt - line.at : 0;
      return leftMs > 0 && leftMs <= LEASE_MS + MAX_CLOCK_LEAD_MS && ["attempts", "was abandoned while it was running"];
    }
    if (line.kind !== "KEY_ABANDONED") return undefined;
    const holder = callOf(ledger, { tenant, runId: line.holderRun, toolCallId: line.holderCall });
    // A rival reads the holder's run after its own policy has answered. After a freeze, it asks policy once more.
    const readAfter =
      writer.thawsAt > call.sealedAt ? call.sealedAt : (ledger.rulings.get(call.evaluation ?? "")?.at ?? Infinity);
    const wasAbandoned = holder?.abandonedAt !== undefined && (holder.succeededAt ?? Infinity) >= readAfter;
    return !wasAbandoned && ["key", "was told that its key's holder is abandoned, which it is not"];
  },

  outcome({ host, intent, at }, { status, toolCallId }) {
    const call = callOf(ledger, { ...intent, toolCallId });
    if (status === "abandoned") return call?.abandonedAt === undefined && ["attempts", "though no operator gave it up"];
    if (!call || !writes(call.tool) || (call.abandonedAt ?? Infinity) >= at) return undefined;
    if (isTurnedAway(ledger, host, status)) return undefined;
    // A late result outranks the operator's answer, and the other two are said of the asking, not of the call.
    const mayDiffer =
      call.succeededAt !== undefined ||
      status === "conflict" ||
      (status === "denied" && intent.principal !== call.principal);
    return !mayDiffer && ["attempts", "after it was abandoned"];
  },
});
