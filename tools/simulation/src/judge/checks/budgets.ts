import { HOUR_MS, LEASE_MS } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Invocation, Ledger } from "../ledger.ts";
import { attemptOf, callOf, type LoggedCall } from "../log.ts";

/** G9, from the tools' own invocations. Release 1 knows no budgets, so what it starts is not counted. */
export function budgets(ledger: Ledger): Check {
  const holding = new Set<LoggedCall>();
  const budgetOf = (invocation: Invocation) =>
    invocation.host.isRelease1
      ? undefined
      : ledger.rulings.get(attemptOf(ledger, invocation)?.evaluation ?? "")?.budget;
  const wasLetOver = ({ context }: Invocation) =>
    ledger.approvals.some(
      ({ overBudget, tenant, runId, toolCallId }) =>
        overBudget && tenant === context.tenant && runId === context.runId && toolCallId === context.toolCallId,
    );

  return {
    node({ line, call }) {
      if (!call) return undefined;
      if (line.kind === "RESERVING") holding.add(call);
      if (line.kind === "RESERVATION_VOIDED") holding.delete(call);
      return (
        line.kind === "OVER_BUDGET" && holding.has(call) && ["G9", "waits for a person, and still holds its amounts"]
      );
    },

    invocation(invocation) {
      const budget = budgetOf(invocation);
      if (!budget) return undefined;
      ledger.count("budgets", wasLetOver(invocation) ? "starts let over" : "starts within");
      // A window ends by the workers' clocks, so it is only as good as those.
      if (wasLetOver(invocation) || [...ledger.hosts.values()].some(({ skewMs }) => skewMs > HOUR_MS)) return undefined;
      const since = invocation.at - budget.windowMs + (ledger.hasSkew ? 4 * LEASE_MS : 0);

      const amounts = new Map<LoggedCall | undefined, number>();
      for (const other of ledger.invocations) {
        const attempt = attemptOf(ledger, other);
        const theirs = budgetOf(other);
        const hadNoEffect = attempt?.state === "declined" || attempt?.wasWrittenOff;
        if (theirs?.name !== budget.name || other.context.tenant !== invocation.context.tenant) continue;
        if (other.at > since && !hadNoEffect && !wasLetOver(other))
          amounts.set(callOf(ledger, other.context), theirs.amount);
      }
      const spent = [...amounts.values()].reduce((sum, amount) => sum + amount, 0);
      return spent > budget.limit && ["G9", `and took its budget to ${spent} of ${budget.limit}`];
    },
  };
}
