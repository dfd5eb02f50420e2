import { callStatusWord } from "@onceward-dev/operator/text";
import type { CallsView } from "../../server/views.ts";
import type { Query } from "../data/api.ts";
import { callAddress } from "../data/navigation.ts";
import { useReply } from "../data/use-reply.ts";
import { CallName } from "../parts/call-name.tsx";
import {
  CALL_STATUSES,
  ChoiceFilter,
  FilterForm,
  TenantFilter,
  TextFilter,
  TimeFilter,
} from "../parts/filter-form.tsx";
import { Badge, EmptyState, Heading, Meta } from "../parts/layout.tsx";
import { CallLink, RunLink } from "../parts/links.tsx";
import { SearchResults } from "../parts/search-results.tsx";
import { useShell } from "../parts/shell.ts";
import { Timestamp } from "../parts/time.tsx";
import { View } from "../parts/view.tsx";

const MORE_FILTERS = ["since", "until", "tool", "status", "principal", "tenant"];

export function SearchPage({ query }: { query: Query }) {
  const { session, visit } = useShell();
  const reading = useReply<CallsView>("calls", query, { visit, pollsAfter: () => false });
  const more = (
    <>
      <TimeFilter label="Since" name="since" query={query} />
      <TimeFilter label="Until" name="until" query={query} />
      <TextFilter label="Tool" name="tool" query={query} />
      <ChoiceFilter label="Status" name="status" query={query} choices={[["", "Any"], ...CALL_STATUSES]} />
      <TextFilter label="Asked by" name="principal" query={query} />
      <TenantFilter query={query} />
    </>
  );
  const top = (
    <>
      <Heading title="Search" />
      <FilterForm
        base={{ view: "calls" }}
        submit="Search"
        more={more}
        showsMore={MORE_FILTERS.some((name) => query[name])}
      >
        <TextFilter label="Part of a run id, an argument or a result" name="text" query={query} />
      </FilterForm>
    </>
  );
  return (
    <View title={query.text ? `Search for ${query.text}` : "Search"} reading={reading} top={top}>
      {(page) => (
        <SearchResults page={page} query={query} noun="call">
          {page.calls.length === 0 ? (
            <EmptyState title="No call matches">Try less text, or fewer filters.</EmptyState>
          ) : (
            <ul class="card items results calls">
              {page.calls.map((call) => (
                <li key={callAddress(call)}>
                  <div>
                    <h2>
                      <CallLink call={call}>
                        <CallName {...call} />
                      </CallLink>
                    </h2>
                    <Meta
                      parts={{
                        tenant: session.tenant === undefined && call.tenant,
                        run: <RunLink run={call} />,
                        principal: call.principal,
                        at: <Timestamp at={call.sealedAt} />,
                      }}
                    />
                  </div>
                  <Badge word={callStatusWord(call)} />
                </li>
              ))}
            </ul>
          )}
        </SearchResults>
      )}
    </View>
  );
}
