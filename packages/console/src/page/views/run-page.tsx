import type { RunRef } from "@onceward/core";
import { runStatusWord } from "@onceward-dev/operator/text";
import type { RunView } from "../../server/views.ts";
import type { Query } from "../data/api.ts";
import { address } from "../data/navigation.ts";
import { useReply } from "../data/use-reply.ts";
import { CALL_STATUSES, ChoiceFilter, FilterForm, TextFilter } from "../parts/filter-form.tsx";
import { Badge, EmptyState, Facts, Heading } from "../parts/layout.tsx";
import { Pages } from "../parts/links.tsx";
import { useShell } from "../parts/shell.ts";
import { LiveTime } from "../parts/time.tsx";
import { View } from "../parts/view.tsx";
import { Timeline } from "./timeline.tsx";
import { UndoPanel } from "./undo-panel.tsx";

const STATUSES: [string, string][] = [["", "Any"], ["pending", "Needs someone"], ...CALL_STATUSES];
/** A run with more calls than this gets a filter. */
const FEW_CALLS = 10;

export function RunPage({ run, query }: { run: RunRef; query: Query }) {
  const { text, status } = query;
  const { visit } = useShell();
  const reading = useReply<RunView>(
    "run",
    { ...query, ...run },
    { visit, follow: ({ from }) => ({ from: String(from) }) },
  );
  const page = (place: Query) => address({ ...run, text, status, ...place });
  const top = <Heading title={run.runId}>{reading.reply && <Badge word={statusWord(reading.reply)} />}</Heading>;

  return (
    <View title={`Run ${run.runId}`} reading={reading} top={top}>
      {(view) => (
        <>
          <Summary view={view} />
          {(view.totalCalls > FEW_CALLS || text || status) && (
            <FilterForm base={{ ...run }} submit="Filter">
              <TextFilter label="Tool, call id, argument or result" name="text" query={query} />
              <ChoiceFilter label="Status" name="status" query={query} choices={STATUSES} />
            </FilterForm>
          )}
          {view.calls.length > 0 ? <Timeline view={view} /> : <NoCalls view={view} />}
          <Pages
            links={{
              "Earlier calls": view.hasEarlier && page({ before: String(view.from) }),
              "Later calls": view.next !== undefined && page({ from: String(view.next), later: "true" }),
              "Latest calls": view.next !== undefined && page({}),
            }}
          />
          {view.undo && <UndoPanel undo={view.undo} run={run} />}
        </>
      )}
    </View>
  );
}

/** A run that waits on another, or on its undo, is ready only in name. */
function statusWord(view: RunView): string {
  if (view.status !== "READY") return runStatusWord(view);
  return view.undo?.status === "waiting" ? "undoing" : view.isHeldUp ? "held up" : runStatusWord(view);
}

function Summary({ view }: { view: RunView }) {
  const { tenant, calls, totalCalls, steps, updatedAt, head } = view;
  return (
    <div class="summary">
      <Facts
        values={{
          Tenant: tenant,
          Calls: totalCalls.toLocaleString() + (calls.length < totalCalls ? ` (${calls.length} shown)` : ""),
          "Model steps": steps > 0 && steps.toLocaleString(),
          Updated: updatedAt !== undefined && <LiveTime at={updatedAt} />,
          Head: <code>{head}</code>,
        }}
      />
    </div>
  );
}

function NoCalls({ view: { pruned, totalCalls } }: { view: RunView }) {
  if (pruned)
    return <EmptyState title="This run was pruned">Its history is gone, and it takes no more calls.</EmptyState>;
  return (
    <EmptyState title="No calls here">
      {totalCalls > 0 ? "None of this run's calls matches." : "The agent has not asked for a tool."}
    </EmptyState>
  );
}
