import { tallyOf } from "@onceward-dev/operator/text";
import type { ComponentChildren } from "preact";
import type { InboxSection, InboxView } from "../../server/views.ts";
import { address, type CallAddress, callAddress } from "../data/navigation.ts";
import type { Reading } from "../data/use-reply.ts";
import { type SteadyRow, useSteady } from "../data/use-steady.ts";
import { CallButton } from "../parts/call-button.tsx";
import { CallName } from "../parts/call-name.tsx";
import { Badge, EmptyState, Heading, Meta, ShowLatest } from "../parts/layout.tsx";
import { CallLink, Pages, RunLink } from "../parts/links.tsx";
import { useShell } from "../parts/shell.ts";
import { LiveTime } from "../parts/time.tsx";
import { View } from "../parts/view.tsx";

type Item = InboxView["items"][number];
type Unreadable = InboxView["unreadable"][number] & { section: "unreadable" };
type Row = Item | Unreadable;

const PAGE_SIZE = 50;

const SECTIONS: Record<InboxSection | "unreadable", { title: string; lead: string }> = {
  unreadable: { title: "Unreadable runs", lead: "What these need cannot be shown." },
  unknown: {
    title: "Unknown outcomes",
    lead: "Each blocks its run. Look it up at the provider, then say what you found.",
  },
  approval: { title: "Approvals", lead: "Policy lets these run only with a signature." },
  stalled: { title: "Stalled", lead: "Nothing will move these on without a person." },
  unstarted: { title: "Waiting for a worker", lead: "These start when a worker resumes or recovers their run." },
};

const keyOf = (row: Row) => JSON.stringify([row.section, row.tenant, row.runId, "toolCallId" in row && row.toolCallId]);
const isCall = (row: Row, call: CallAddress | undefined) =>
  "toolCallId" in row && call !== undefined && callAddress(row) === callAddress(call);

export function InboxPage({ reading, offset }: { reading: Reading<InboxView>; offset: number }) {
  const { answered } = useShell();
  const { items = [], unreadable = [] } = reading.reply ?? {};
  const latest = [...unreadable.map((run): Row => ({ ...run, section: "unreadable" })), ...items];
  const list = useSteady(latest, keyOf, (row) => isCall(row, answered));
  const top = (
    <Heading title="Inbox">
      <ShowLatest list={list} />
    </Heading>
  );

  return (
    <View title="Inbox" reading={reading} top={top}>
      {({ totals, doubt }) => (
        <>
          {list.rows.length === 0 && (
            <EmptyState title={offset > 0 ? "Nothing more" : "Nothing needs a person"}>
              {doubt ?? "Approvals and unknown outcomes appear here as they arise."}
            </EmptyState>
          )}
          {(Object.keys(SECTIONS) as Row["section"][]).map((name) => (
            <Section
              key={name}
              name={name}
              total={totals[name]}
              rows={list.rows.filter(({ row }) => row.section === name)}
            />
          ))}
          <Pages
            links={{
              "Older items": offset > 0 && address({ offset: offset > PAGE_SIZE ? String(offset - PAGE_SIZE) : "" }),
              "Newer items":
                Math.max(...Object.values(totals)) > offset + PAGE_SIZE &&
                address({ offset: String(offset + PAGE_SIZE) }),
            }}
          />
        </>
      )}
    </View>
  );
}

function Section({ name, total, rows }: { name: Row["section"]; total: number; rows: SteadyRow<Row>[] }) {
  if (rows.length === 0) return null;
  return (
    <section class={name}>
      <h2>
        {SECTIONS[name].title} <span class="count">{total.toLocaleString()}</span>
      </h2>
      <p class="lead">{SECTIONS[name].lead}</p>
      <ul class="card items">
        {rows.map(({ key, row, isGone }) =>
          row.section === "unreadable" ? (
            <li key={key}>
              <div>
                <h3>{row.runId}</h3>
                <p class="lead">{row.error.message}</p>
              </div>
            </li>
          ) : (
            <ItemRow key={key} item={row} isGone={isGone} />
          ),
        )}
      </ul>
    </section>
  );
}

function ItemRow({ item, isGone }: { item: Item; isGone: boolean }) {
  const { session } = useShell();
  const { tenant, kind, section } = item;
  const meta: Record<string, ComponentChildren> = {
    tenant: session.tenant === undefined && tenant,
    run: <RunLink run={item} />,
    tally: kind === "approval" && tallyOf(item),
    attempt: "attempt" in item && `attempt ${item.attempt}`,
    principal: item.principal,
    since: kind !== "clock-ahead" && <LiveTime at={item.since} />,
    expiry: "expiresAt" in item &&
      item.expiresAt !== undefined && ["expires ", <LiveTime key="at" at={item.expiresAt} />],
  };
  return (
    <li class={isGone ? "gone" : undefined}>
      <div>
        <h3>
          <CallName {...item} /> {kind === "unknown" && item.disputed && <Badge word="disputed" />}
          {kind === "unknown" && item.retryForbidden && <Badge word="retry forbidden" />}
        </h3>
        <Meta parts={meta} />
        {(section === "stalled" || kind === "clock-ahead" || "undoRequest" in item || "awaitsChecks" in item) && (
          <p class="lead">
            {kind === "key-held" ? <CallLink call={{ tenant, ...item.holder }}>{item.why}</CallLink> : item.why}
          </p>
        )}
        {item.reason && <p class="lead">{item.reason}</p>}
        {item.voided && <p class="warning">A worker voided the last approval. {item.voided}</p>}
      </div>
      <CallButton call={item} need={item} isGone={isGone} />
    </li>
  );
}
