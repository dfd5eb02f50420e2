import { has, SETTLE_MS } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Invocation, Ledger } from "../ledger.ts";
import { type LoggedCall, lookupBehind } from "../log.ts";

/** Whether this host's edition of the tool really commits a proof, whatever the log says. */
export const isTransactional = (ledger: Ledger, { host, tool }: Pick<Invocation, "host" | "tool">) =>
  has(tool, "transacts") && ledger.transactionalHosts.has(host);

/** The log marks exactly the starts that leave a proof, and a missing proof clears only those that are fenced off. */
export function transactions(ledger: Ledger): Check {
  const marked = new Map<LoggedCall, number | undefined>();

  return {
    node({ writer, line, call, attempt }) {
      if (!call) return undefined;
      const { tool } = call;
      if (line.kind === "TRANSACTIONAL") marked.set(call, line.attempt);
      if (line.kind === "START") {
        const isMarked = marked.get(call) === line.attempt;
        const problem = isMarked ? "was marked as transactional, and is not" : "started in a transaction with no mark";
        return isMarked !== isTransactional(ledger, { host: writer, tool }) && ["transactions", problem];
      }

      if (line.kind !== "RESOLUTION" || line.status !== "not-applied" || !attempt) return undefined;
      const lookup = lookupBehind(ledger, writer, call, line);
      if (lookup?.fence === undefined) return undefined;
      const hadSettled = line.lookedUpAt >= attempt.expiresAt + SETTLE_MS;
      ledger.count("transactions", hadSettled ? "cleared after settleMs" : "cleared at once");
      if (!isTransactional(ledger, { host: attempt.host, tool }))
        return ["G2", `was cleared for want of a proof, which attempt ${attempt.number} would not have left`];
      return lookup.fence < attempt.number && ["G2", `was cleared by a fence below attempt ${attempt.number}`];
    },
  };
}
