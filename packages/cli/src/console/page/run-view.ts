import type { CallTimeline, Moment } from "@onceward-dev/operator";
import { runStatusWord } from "@onceward-dev/operator/text";
import type { RunView } from "../view-routes.ts";
import { dateAndTime, liveTime, timeOfDay } from "./clock.ts";
import { type Child, element } from "./element.ts";
import { ACTIONS, address, badge, code, emptyState, facts, heading, type Shell } from "./parts.ts";
import { timeAxis } from "./time-axis.ts";
import { drawnSpans, legend, markOf, track } from "./track.ts";

export function runView(run: RunView, shell: Shell): Child {
  const { tenant, runId, calls, totalCalls } = run;
  const page = Number(shell.query.get("page"));
  const pageLink = (text: string, to: number) =>
    element("a", { href: address("run", { tenant, runId, page: String(to) }), "data-key": text }, text);
  const summary = facts({
    Tenant: tenant,
    Calls: totalCalls.toLocaleString() + (calls.length < totalCalls ? ` (${calls.length} shown)` : ""),
    "Model steps": run.steps > 0 && run.steps.toLocaleString(),
    Updated: run.updatedAt !== undefined && liveTime(run.updatedAt),
    Head: code(run.head ?? ""),
  });
  const nothing = run.pruned
    ? emptyState("This run was pruned", "Its history is gone, and it takes no more calls.")
    : emptyState("No calls here", "The agent has not asked for a tool.");
  return [
    heading(runId, badge(runStatusWord(run))),
    element("div", { class: "summary" }, summary),
    calls.length > 0 ? [timeline(run, shell), legend()] : nothing,
    element(
      "nav",
      { class: "pages", "aria-label": "Pages" },
      run.hasEarlier && pageLink("Earlier calls", page + 1),
      page > 0 && pageLink("Later calls", page - 1),
    ),
  ];
}

function timeline(run: RunView, shell: Shell): HTMLElement {
  const spans = run.calls.flatMap(drawnSpans);
  const marked = run.calls.flatMap(({ moments }) => moments.filter(markOf).map(({ at }) => at));
  const times = [...spans.flatMap(({ from, to }) => [from, to ?? from]), ...marked].sort(
    (first, second) => first - second,
  );
  const reachesPresent = spans.some(({ to }) => to === undefined);
  const place = timeAxis(times, reachesPresent);
  const ends = [
    dateAndTime(times[0] ?? 0),
    "long gaps are drawn short",
    reachesPresent ? "now" : dateAndTime(times.at(-1) ?? 0),
  ];
  const axis = element(
    "div",
    { class: "axis" },
    ends.map((text) => element("span", {}, text)),
  );
  const rows = run.calls.map((call) => callRow(call, track(call, place), () => shell.review({ ...run, ...call })));
  return element("div", { class: "card timeline" }, axis, rows);
}

function callRow(call: CallTimeline, drawing: HTMLElement, onclick: () => void): HTMLElement {
  const { tool, toolCallId, need } = call;
  const name = element("span", { class: "name" }, element("strong", {}, tool), " ", code(toolCallId));
  const status = need?.kind === "unknown" && need.disputed ? "disputed" : call.status;
  const action = { type: "button", class: need && "primary", "data-key": `act ${toolCallId}`, onclick };
  return element(
    "details",
    { open: need !== undefined, "data-key": `row ${toolCallId}` },
    element("summary", { "data-key": `call ${toolCallId}` }, name, drawing, badge(status)),
    element(
      "div",
      { class: "story" },
      element("ol", {}, call.moments.map(momentRow)),
      element("button", action, ACTIONS[need?.kind ?? ""] ?? "Details"),
    ),
  );
}

function momentRow({ at, kind, text, note }: Moment): HTMLElement {
  return element(
    "li",
    { class: (kind === "SILENT" || kind === "UNKNOWN") && "alarming" },
    element("time", { title: dateAndTime(at) }, timeOfDay(at)),
    element("span", {}, text, note && element("q", {}, note)),
  );
}
