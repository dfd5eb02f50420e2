import type { CallReview } from "@onceward-dev/operator";
import { budgetWords } from "@onceward-dev/operator/text";
import { address } from "../data/navigation.ts";
import { Link } from "./links.tsx";

type Budget = NonNullable<CallReview["budgets"]>[number];

export function Meter({ budget: { name, spent, limit = 1 } }: { budget: Budget }) {
  return <meter min={0} max={limit} high={0.8 * limit} optimum={0} value={spent} aria-label={`Spent of ${name}`} />;
}

export function OverBudget({ budgets, tenant }: { budgets: Budget[]; tenant: string }) {
  return (
    <div class="warning">
      <strong>This call is over budget. To approve it is to let it exceed the limit.</strong>
      {budgets.map((budget) => (
        <p key={budget.name} class="budget">
          <Link to={address({ view: "budgets", tenant, name: budget.name })}>{budgetWords(budget)}</Link>
          <Meter budget={budget} />
        </p>
      ))}
    </div>
  );
}
