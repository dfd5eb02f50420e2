import type { RunRef } from "@onceward/core";
import type { Session } from "../view-routes.ts";
import { type Child, element } from "./element.ts";

export type CallRef = RunRef & { toolCallId: string };

/** What a view may use of the page around it. */
export interface Shell {
  session: Session;
  query: URLSearchParams;
  review(call: CallRef): void;
}

/** The button for each kind of need. */
export const ACTIONS: Record<string, string> = { unknown: "Resolve", approval: "Review", unstarted: "Details" };

const TONES: Record<string, string> = {
  blocked: "danger",
  unknown: "danger",
  disputed: "danger",
  unreadable: "danger",
  "awaiting approval": "waiting",
  running: "active",
  approved: "active",
  succeeded: "good",
};

export function badge(status: string): HTMLElement {
  const word = status.replace("-", " ");
  return element("span", { class: `badge ${TONES[word] ?? ""}` }, word);
}

export function address(view: string, query: Record<string, string>): string {
  return `#${view}?${new URLSearchParams(query)}`;
}

export function runLink({ tenant, runId }: RunRef, key = ""): HTMLElement {
  const href = address("run", { tenant, runId });
  return element("a", { href, class: "id", "data-key": href + key }, runId);
}

export function heading(title: Child, ...beside: Child[]): HTMLElement {
  return element("div", { class: "heading" }, element("h1", { tabindex: "-1", "data-key": "title" }, title), beside);
}

export function emptyState(title: string, ...text: Child[]): HTMLElement {
  return element("div", { class: "card empty" }, element("h2", {}, title), element("p", {}, text));
}

/** The labels that have a value. */
export function facts(values: Record<string, Child>): HTMLElement {
  const pairs = Object.entries(values).filter(([, value]) => value);
  return element(
    "dl",
    {},
    pairs.map(([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value))),
  );
}

export const code = (text: string) => element("code", {}, text);
