import { LEASE_MS, MAX_CLOCK_LEAD_MS } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { callOf, type LoggedCall } from "../log.ts";

/** When a business key passes on, and who may learn its outcome. */
export function keys(ledger: Ledger): Check {
  /** When each call last claimed a key, by the claimant's clock. */
  const claimedAt = new Map<string, number>();
  const holders = new Map<string, LoggedCall | undefined>();

  return {
    node({ line, tenant, stream, call }) {
      if (line.kind === "KEY_CLAIM") {
        const former = holders.get(stream.id);
        const claimant = callOf(ledger, { tenant, runId: line.holderRun, toolCallId: line.holderCall });
        holders.set(stream.id, claimant);
        claimedAt.set(`${tenant}/${line.holderRun}/${line.holderCall}`, line.at);
        const wasAbandoned = former !== claimant && former?.attempts.some(({ state }) => state === "abandoned");
        return wasAbandoned && ["key", `passed on from ${former?.id}, which was abandoned`];
      }
      if (!call) return undefined;
      if (line.kind === "CANCELLATION" && line.actor === "onceward") {
        const ageMs = line.at - (claimedAt.get(`${tenant}/${stream.id}/${call.id}`) ?? line.at);
        return (
          ageMs <= LEASE_MS && ageMs >= -MAX_CLOCK_LEAD_MS && ["key", "lost a claim that was younger than a lease"]
        );
      }
      if (line.kind !== "KEY_REPLAY" && line.kind !== "KEY_CONFLICT" && line.kind !== "KEY_ABANDONED") return undefined;
      const holder = callOf(ledger, { tenant, runId: line.holderRun, toolCallId: line.holderCall });
      if (holder?.tool !== call.tool) return ["key", "deferred to a call of another tool or tenant"];
      const decision = ledger.rulings.get(call.evaluation ?? "")?.decision ?? "deny";
      return decision === "deny" && ["G5", "got its key's outcome without its own policy's leave"];
    },
  };
}
