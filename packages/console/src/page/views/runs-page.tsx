import { count, runStatusWord } from "@onceward-dev/operator/text";
import type { RunsView } from "../../server/views.ts";
import type { Query } from "../data/api.ts";
import { useReply } from "../data/use-reply.ts";
import { useSteady } from "../data/use-steady.ts";
import { ChoiceFilter, FilterForm, TenantFilter, TextFilter } from "../parts/filter-form.tsx";
import { Badge, EmptyState, Heading, Meta, ShowLatest } from "../parts/layout.tsx";
import { RunLink } from "../parts/links.tsx";
import { SearchResults } from "../parts/search-results.tsx";
import { useShell } from "../parts/shell.ts";
import { LiveTime } from "../parts/time.tsx";
import { View } from "../parts/view.tsx";

/** Long, because on Redis each question lists every run. */
const INTERVAL_MS = 15_000;

const STATUSES: [string, string][] = [
  ["", "Any"],
  ["open", "Open"],
  ["blocked", "Blocked"],
  ["awaiting-approval", "Awaiting approval"],
  ["running", "Running"],
  ["ready", "Ready"],
  ["pruned", "Pruned"],
];

export function RunsPage({ query }: { query: Query }) {
  const { session, visit } = useShell();
  // A store with no index reads every run for each question.
  const reading = useReply<RunsView>("recent-runs", query, {
    visit,
    intervalMs: INTERVAL_MS,
    pollsAfter: ({ source }) => source === "index",
  });
  const list = useSteady(reading.reply?.runs ?? [], ({ tenant, runId }) => JSON.stringify([tenant, runId]));
  const top = (
    <>
      <Heading title="Runs">
        <ShowLatest list={list} />
      </Heading>
      <FilterForm base={{ view: "runs" }} submit="Filter">
        <TextFilter label="Part of a run id" name="text" query={query} />
        <ChoiceFilter label="Status" name="status" query={query} choices={STATUSES} />
        <TenantFilter query={query} />
      </FilterForm>
    </>
  );
  return (
    <View title="Runs" reading={reading} top={top}>
      {(page) => (
        <SearchResults page={page} query={query} noun="run">
          {list.rows.length === 0 ? (
            <EmptyState title="No runs here">
              A run appears with its first call. Check the filters and the tenant.
            </EmptyState>
          ) : (
            <ul class="card items results runs">
              {list.rows.map(({ key, row: run }) => (
                <li key={key}>
                  <div>
                    <h2>
                      <RunLink run={run} />
                    </h2>
                    <Meta
                      parts={{
                        tenant: session.tenant === undefined && run.tenant,
                        calls: count(run.calls, "call"),
                        duplicates: run.duplicates > 0 && `${count(run.duplicates, "duplicate")} stopped`,
                        updated: run.updatedAt !== undefined && <LiveTime at={run.updatedAt} />,
                      }}
                    />
                  </div>
                  <Badge word={runStatusWord(run)} />
                </li>
              ))}
            </ul>
          )}
        </SearchResults>
      )}
    </View>
  );
}
