import type { RunPage } from "@onceward-dev/operator";
import { runStatusWord } from "@onceward-dev/operator/text";
import { liveTime } from "./clock.ts";
import { type Child, element } from "./element.ts";
import { address, badge, emptyState, heading, runLink, type Shell } from "./parts.ts";

export function runsView({ runs, cursor }: RunPage, shell: Shell): Child {
  const open = String(shell.query.get("open") === "true");
  const link = (text: string, query: Record<string, string>, isCurrent = false) =>
    element("a", { href: address("runs", query), "data-key": text, "aria-current": isCurrent && "true" }, text);
  const filter = element(
    "nav",
    { class: "switch", "aria-label": "Which runs" },
    link("All", { open: "false" }, open === "false"),
    link("Open", { open: "true" }, open === "true"),
  );
  const isLater = shell.query.has("cursor");
  const nothing = isLater ? "No more runs" : open === "true" ? "No run is open" : "No runs yet";
  return [
    heading("Runs", filter, finder(shell)),
    runs.length > 0 ? runTable(runs, shell) : emptyState(nothing, "A run appears here with its first call."),
    element(
      "nav",
      { class: "pages", "aria-label": "Pages" },
      isLater && link("First page", { open }),
      cursor !== undefined && link("Next page", { open, cursor }),
    ),
  ];
}

/** A store lists runs but cannot search them, so this goes by the whole id. */
function finder({ session }: Shell): HTMLElement {
  const field = (label: string) =>
    element("input", {
      required: true,
      placeholder: label,
      "aria-label": label,
      "data-key": label,
      spellcheck: "false",
    });
  const [tenant, run] = [field("Tenant"), field("Run id")];
  function onsubmit(event: Event) {
    event.preventDefault();
    location.hash = address("run", { tenant: session.tenant ?? tenant.value.trim(), runId: run.value.trim() });
  }
  const go = element("button", { "data-key": "go" }, "Go to run");
  return element("form", { class: "finder", onsubmit }, session.tenant === undefined && tenant, run, go);
}

function runTable(runs: RunPage["runs"], { session }: Shell): HTMLElement {
  const row = (tag: "th" | "td", [tenant, run, status, calls, duplicates, updated]: Child[]) =>
    element(
      "tr",
      {},
      element(tag, {}, run),
      session.tenant === undefined && element(tag, {}, tenant),
      element(tag, {}, status),
      element(tag, { class: "figure wide" }, calls),
      element(tag, { class: "figure wide" }, duplicates),
      element(tag, { class: "figure" }, updated),
    );
  const cells = (run: RunPage["runs"][number]): Child[] =>
    "error" in run
      ? [badge("unreadable")]
      : [
          badge(runStatusWord(run)),
          run.calls.toLocaleString(),
          run.duplicates.toLocaleString(),
          run.updatedAt !== undefined && liveTime(run.updatedAt),
        ];
  const head = row("th", ["Tenant", "Run", "Status", "Calls", "Duplicates stopped", "Updated"]);
  const body = runs.map((run) => row("td", [run.tenant, runLink(run), ...cells(run)]));
  return element(
    "div",
    { class: "card" },
    element("table", {}, element("thead", {}, head), element("tbody", {}, body)),
  );
}
