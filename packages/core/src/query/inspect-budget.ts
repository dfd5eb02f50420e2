import { inBudget } from "../call/steps/reserve.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { budgetHash } from "../format/digest.ts";
import { isName } from "../format/validate-node.ts";
import type { CallRef } from "../ports/outcome.ts";
import { ANYTHING, checkId, checkOptions } from "../runtime/option-checks.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import { budgetAt } from "../state/budget.ts";
import { valuesOf } from "../state/persistent-map.ts";

/** What counts against a budget now. */
export interface BudgetInspection {
  spent: number;
  /** The limit of the latest call that reserved, since each is judged by its own. Missing if nothing counts. */
  limit: number | undefined;
  /** Each amount and when it stops counting, in epoch milliseconds, the soonest first. */
  calls: (CallRef & { amount: number; freesAt: number })[];
}

/**
 * Reads a budget, by the name that policy gives it. Writes nothing.
 *
 * @example
 * const { spent, limit, calls } = await inspectBudget(runtime, "refunds/c-17");
 */
export async function inspectBudget(
  runtime: Runtime,
  name: string,
  options: { tenant?: string } = {},
): Promise<BudgetInspection> {
  const engine = engineOf(runtime);
  checkOptions("inspectBudget", options, { tenant: ANYTHING }, "invalid-request");
  const { tenant = "default" } = options;
  checkId("tenant", tenant, engine.limits);
  if (!isName(name))
    throw new OncewardError("invalid-request", "Pass inspectBudget the name that policy gives the budget.");
  const state = await inBudget(engine, tenant, budgetHash(tenant, name), (draft) => budgetAt(draft.state, draft.now));
  const entries = valuesOf(state.entries).sort((first, second) => first.until - second.until);
  return {
    spent: Number(state.spent),
    limit: state.count > 0 ? state.limit : undefined,
    calls: entries.map(({ holderRun, holderCall, amount, until }) => ({
      runId: holderRun,
      toolCallId: holderCall,
      amount,
      freesAt: until,
    })),
  };
}
