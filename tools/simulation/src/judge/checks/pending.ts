import { LEASE_MS, MAX_CLOCK_LEAD_MS, writes } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { callOf, isInDoubt, type LoggedCall } from "../log.ts";

type Request = "open" | "approved" | "expired" | "asked again";

/** Once the faults have stopped, the pending list has every write that needs a person, and none that has finished. */
export function pending(ledger: Ledger): Check {
  const requests = new Map<LoggedCall, Request>();
  /** The calls whose callers were told that another run's call holds them up. */
  const heldUpBy = new Map<LoggedCall, LoggedCall | "lost">();

  /** The kinds under which it may be listed, with "nothing" if it need not be. */
  function needsOf(call: LoggedCall, now: number): string[] {
    const running = call.attempts.filter(({ state, expiresAt }) => state === "running" && now < expiresAt);
    if (running.some(({ expiresAt }) => expiresAt - LEASE_MS > now + MAX_CLOCK_LEAD_MS)) return ["clock-ahead"];
    if (running.length > 0) return ["nothing", "unknown"];
    if (call.attempts.some(isInDoubt)) return ["unknown"];
    if (call.succeededAt !== undefined || call.abandonedAt !== undefined) return ["nothing"];

    const request = requests.get(call);
    if (request === "expired") return ["expired"];
    if (request === "asked again") return ["expired", "nothing"];
    if (call.isEnded) return ["nothing"];
    const used = call.attempts.filter(({ state }) => state !== "not-started").length;
    const due = used >= 3 ? ["out-of-attempts"] : ["unstarted", "key-held"];
    if (request) return ["expired", ...(request === "open" ? ["approval"] : due)];
    if (call.attempts.some(({ wasWrittenOff }) => wasWrittenOff)) return due;

    const holder = heldUpBy.get(call);
    return holder === "lost" || holder?.attempts.some(({ state }) => state === "unknown")
      ? ["key-held"]
      : ["nothing", "unstarted", "key-held"];
  }

  return {
    node({ line, run, call }) {
      if (line.kind === "DECISION_SEAL") {
        // Asking for the action again may take the place of a request that expired.
        const earlier = [...(run?.calls.values() ?? [])].filter(({ seal }) => seal === line.seal);
        for (const each of earlier) if (requests.get(each) === "expired") requests.set(each, "asked again");
      }
      if (!call) return undefined;
      const isAsked = line.kind === "POLICY_DECISION" && line.decision === "require-approval";
      if (isAsked && !requests.has(call)) requests.set(call, "open");
      if (line.kind === "APPROVAL_VOIDED") requests.set(call, "open");
      if (line.kind === "APPROVAL" && line.decision === "approve") requests.set(call, "approved");
      if (line.kind === "APPROVAL_EXPIRED") requests.set(call, "expired");
      const isAllowed = line.kind === "POLICY_DECISION" && line.decision === "allow";
      const isRevised = line.kind === "REVISION" && line.version !== call.version;
      if ((isAllowed && requests.get(call) === "open") || isRevised || line.kind === "CANCELLATION")
        requests.delete(call);
      return undefined;
    },

    outcome({ intent }, { status, toolCallId, blockedBy: [blocker] = [] }) {
      const call = callOf(ledger, { ...intent, toolCallId });
      if (status !== "blocked" || !call || !blocker || blocker.runId === intent.runId) return undefined;
      const holder = blocker.runId === "lost" ? "lost" : callOf(ledger, { ...blocker, tenant: intent.tenant });
      if (holder) heldUpBy.set(call, holder);
      return undefined;
    },

    pendingList(items, askedAt) {
      for (const { kind } of items) ledger.count("pending", kind);
      for (const [name, run] of ledger.runs) {
        if (name === "acme/lost") continue;
        for (const call of new Set(run.calls.values())) {
          // Nothing is lost with a read that nobody asks for again.
          if (!writes(call.tool)) continue;
          const listed = items.filter((item) => `${item.tenant}/${item.runId}` === name && item.toolCallId === call.id);
          const kind = listed.map((item) => item.kind).join(" and ") || "nothing";
          const needs = run.isClosed ? ["nothing"] : needsOf(call, askedAt);
          if (!needs.includes(kind))
            return ["pending", `has ${kind} for ${name}/${call.id}, not ${needs.join(" or ")}`];
        }
      }
      return undefined;
    },
  };
}
