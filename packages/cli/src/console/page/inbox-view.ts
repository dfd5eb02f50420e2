import type { UnreadableRun } from "@onceward-dev/operator";
import type { InboxView } from "../view-routes.ts";
import { liveTime } from "./clock.ts";
import { type Child, element } from "./element.ts";
import { ACTIONS, badge, code, emptyState, heading, runLink, type Shell } from "./parts.ts";

type Item = InboxView["items"][number];

const SECTIONS = {
  unknown: {
    title: "Unknown outcomes",
    lead: "Each blocks its run. Look it up at the provider, then say what you found.",
  },
  approval: { title: "Approvals", lead: "Policy lets these run only with a signature." },
  unstarted: { title: "Waiting for a worker", lead: "These start when a worker resumes or recovers their run." },
  unreadable: { title: "Unreadable runs", lead: "What these need cannot be shown." },
};

export function inboxView({ items, unreadable, totals, doubt }: InboxView, shell: Shell): Child {
  function section(kind: keyof typeof SECTIONS, rows: HTMLElement[]): Child {
    const { title, lead } = SECTIONS[kind];
    const more = totals[kind] - rows.length;
    return (
      rows.length > 0 &&
      element(
        "section",
        { class: kind },
        element("h2", {}, title, " ", element("span", { class: "count" }, totals[kind].toLocaleString())),
        element("p", { class: "lead" }, lead),
        element("ul", { class: "card items" }, rows),
        more > 0 &&
          element("p", { class: "lead" }, `${more.toLocaleString()} more. `, code("onceward pending"), " lists all."),
      )
    );
  }
  const ofKind = (kind: keyof typeof SECTIONS) =>
    section(
      kind,
      items
        .filter((item) => (item.kind in SECTIONS ? item.kind : "unstarted") === kind)
        .map((item) => itemRow(item, shell)),
    );

  return [
    heading("Inbox"),
    items.length + unreadable.length === 0 &&
      emptyState("Nothing needs a person", doubt ?? "Approvals and unknown outcomes appear here as they arise."),
    section("unreadable", unreadable.map(unreadableRow)),
    ofKind("unknown"),
    ofKind("approval"),
    ofKind("unstarted"),
  ];
}

function itemRow(item: Item, { session, review }: Shell): HTMLElement {
  const { tenant, runId, toolCallId, kind } = item;
  const key = JSON.stringify([tenant, runId, toolCallId]);
  const meta: Child[] = [
    session.tenant === undefined && tenant,
    runLink(item, key),
    item.kind === "unknown" && `attempt ${item.attempt}`,
    item.principal,
    liveTime(item.since),
    "expiresAt" in item && item.expiresAt !== undefined && ["expires ", liveTime(item.expiresAt)],
  ];
  const action = { type: "button", "data-key": key, onclick: () => review({ tenant, runId, toolCallId }) };
  return element(
    "li",
    {},
    element(
      "div",
      {},
      element("h3", {}, item.tool, item.kind === "unknown" && item.disputed && [" ", badge("disputed")]),
      element(
        "p",
        { class: "meta" },
        meta.filter(Boolean).map((part) => element("span", {}, part)),
      ),
      element("p", { class: "preview" }, code(item.preview)),
      element("p", { class: "lead" }, item.why),
      item.reason && element("p", { class: "lead" }, item.reason),
      item.voided && element("p", { class: "warning" }, `A worker voided the last approval. ${item.voided}`),
    ),
    element(
      "button",
      action,
      ACTIONS[kind] ?? "Details",
      element("span", { class: "unseen" }, ` ${item.tool} in ${runId}`),
    ),
  );
}

function unreadableRow({ runId, error }: UnreadableRun): HTMLElement {
  return element(
    "li",
    {},
    element("div", {}, element("h3", {}, runId), element("p", { class: "lead" }, error.message)),
  );
}
