import { budgetWords, count } from "@onceward-dev/operator/text";
import type { ComponentChildren } from "preact";
import type { BudgetView } from "../../server/views.ts";
import type { Query } from "../data/api.ts";
import { useReply } from "../data/use-reply.ts";
import { useSteady } from "../data/use-steady.ts";
import { Meter } from "../parts/budget.tsx";
import { FilterForm, TenantFilter, TextFilter } from "../parts/filter-form.tsx";
import { EmptyState, Heading, Meta, ShowLatest } from "../parts/layout.tsx";
import { CallLink } from "../parts/links.tsx";
import { useShell } from "../parts/shell.ts";
import { LiveTime } from "../parts/time.tsx";
import { View } from "../parts/view.tsx";

export function BudgetsPage({ query }: { query: Query }) {
  if (query.name) return <OneBudget query={query} />;
  return (
    <View title="Budgets" reading={{ reply: true }} top={<Top query={query} />}>
      {() => (
        <EmptyState title="Name a budget">
          Give the whole name that policy uses. The store keeps names only as hashes, so they cannot be listed.
        </EmptyState>
      )}
    </View>
  );
}

function Top({ query, children }: { query: Query; children?: ComponentChildren }) {
  return (
    <>
      <Heading title="Budgets">{children}</Heading>
      <FilterForm base={{ view: "budgets" }} submit="Look up">
        <TextFilter label="Budget's name" name="name" hint="refunds/c-17" query={query} />
        <TenantFilter query={query} one />
      </FilterForm>
    </>
  );
}

function OneBudget({ query }: { query: Query }) {
  const reading = useReply<BudgetView>("budget", query, { visit: useShell().visit });
  const list = useSteady(reading.reply?.calls ?? [], ({ runId, toolCallId }) => JSON.stringify([runId, toolCallId]));
  const top = (
    <Top query={query}>
      <ShowLatest list={list} />
    </Top>
  );
  return (
    <View title={`Budget ${query.name}`} reading={reading} top={top}>
      {(budget) =>
        list.rows.length === 0 ? (
          <EmptyState title="Nothing counts against it now">A name that policy never used looks the same.</EmptyState>
        ) : (
          <section>
            <h2>{budgetWords(budget)}</h2>
            <Meter budget={budget} />
            <p class="lead tally">
              {count(budget.totalCalls, "call")}, the soonest freed first
              {budget.totalCalls > budget.calls.length && ` (${budget.calls.length} shown)`}
            </p>
            <ul class="card items results runs">
              {list.rows.map(({ key, row: { amount, freesAt, ...call } }) => (
                <li key={key}>
                  <div>
                    <CallLink call={{ ...call, tenant: budget.tenant }} />
                    <Meta parts={{ freed: ["freed ", <LiveTime key="at" at={freesAt} />] }} />
                  </div>
                  <strong>{amount.toLocaleString()}</strong>
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </View>
  );
}
