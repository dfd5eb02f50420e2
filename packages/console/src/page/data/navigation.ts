import type { RunRef } from "@onceward/core";
import { useEffect, useState } from "preact/hooks";
import { keepToken, type Query, queryText } from "./api.ts";
import { refresh } from "./use-reply.ts";

export type CallAddress = RunRef & { toolCallId: string };

/** Where the page is. It is all in the query, which a sign-in's redirects keep and a fragment's would not. */
export interface Place {
  query: Query;
  /** Names this stay on a view. Following a link begins another, and Back returns to an earlier one. */
  visit: string;
  /** The call whose dialog is open over the view. */
  call?: CallAddress;
}

/** What an entry of the browser's history remembers. */
interface Entry {
  visit?: string;
  /** The query of the view that stays behind a call's dialog. */
  behind?: string;
  scroll?: number;
  /** The address of the link that was followed. */
  focus?: string;
}

const moves = new EventTarget();
const entry = (): Entry => history.state ?? {};
const announce = () => moves.dispatchEvent(new Event("move"));

export function address(query: Query): string {
  const text = queryText(query);
  return text ? `${location.pathname}?${text}` : location.pathname;
}

export const callAddress = ({ tenant, runId, toolCallId }: CallAddress) => address({ tenant, runId, toolCallId });

export function go(to: string): void {
  leave();
  history.pushState({ visit: String(Math.random()) }, "", to);
  announce();
}

/** The address becomes the call's own, so it can be shared, and Back closes the dialog. */
export function openCall(call: CallAddress): void {
  const isOverDialog = currentPlace().call !== undefined;
  const behind = isOverDialog ? entry().behind : location.search;
  leave();
  history[isOverDialog ? "replaceState" : "pushState"]({ visit: entry().visit, behind }, "", callAddress(call));
  announce();
}

export function closeCall(): void {
  const { query, call } = currentPlace();
  if (!call) return;
  if (entry().behind !== undefined) history.back();
  else {
    history.replaceState(entry(), "", address(query));
    announce();
  }
}

/** Puts a view that has just been drawn where it was left, or else at its top. */
export function restorePlace(view: HTMLElement): void {
  const { scroll = 0, focus } = entry();
  const link = [...view.querySelectorAll("a")].find(({ href }) => href === focus);
  if (!currentPlace().call) (link ?? view.querySelector("h1"))?.focus({ preventScroll: true });
  scrollTo(0, scroll);
}

export function usePlace(): Place {
  const [place, setPlace] = useState(currentPlace);
  useEffect(() => {
    const update = () => setPlace(currentPlace());
    moves.addEventListener("move", update);
    update();
    return () => moves.removeEventListener("move", update);
  }, []);
  return place;
}

export function startNavigation(): void {
  history.scrollRestoration = "manual";
  adoptFragment();
  addEventListener("popstate", () => {
    adoptFragment();
    announce();
  });
  addEventListener("scrollend", () => history.replaceState({ ...entry(), scroll: scrollY }, ""));
}

function currentPlace(): Place {
  const parse = (search: string): Query => Object.fromEntries(new URLSearchParams(search));
  const { toolCallId, ...query } = parse(location.search);
  const { tenant = "default", runId } = query;
  const { behind, visit = "" } = entry();
  if (!toolCallId || !runId) return { query, visit };
  return { visit, query: behind === undefined ? query : parse(behind), call: { tenant, runId, toolCallId } };
}

function leave(): void {
  const focus = document.activeElement instanceof HTMLAnchorElement ? document.activeElement.href : undefined;
  history.replaceState({ ...entry(), scroll: scrollY, focus }, "");
}

/** Takes the token out of the address bar, and turns an address such as `#run?runId=r` into its query. */
function adoptFragment(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  const [, view, search] = /^#(inbox|runs|run)(?:\?(.*))?$/.exec(location.hash) ?? [];
  if (token) {
    keepToken(token);
    history.replaceState({}, "", location.pathname + location.search);
    refresh();
  } else if (view) {
    const query = Object.fromEntries(new URLSearchParams(search));
    history.replaceState(
      {},
      "",
      address(view === "runs" ? { view, status: query.open === "true" ? "open" : "" } : query),
    );
  }
}
