import type { InboxView, Session } from "../view-routes.ts";
import { adoptToken, get } from "./api.ts";
import { timeOfDay, updateLiveTimes } from "./clock.ts";
import { byId, type Child, element, fill } from "./element.ts";
import { inboxView } from "./inbox-view.ts";
import { type CallRef, emptyState, type Shell } from "./parts.ts";
import { poll } from "./poll.ts";
import { focusHeading, redraw } from "./redraw.ts";
import { openReview } from "./review-dialog.ts";
import { runView } from "./run-view.ts";
import { runsView } from "./runs-view.ts";

/** Each view draws what the route of its name answers. */
const VIEWS = { inbox: inboxView, runs: runsView, run: runView };
const TOAST_MS = 10_000;

const main = byId("view");
let polls: (() => void)[] = [];
let toastTimer: ReturnType<typeof setTimeout> | undefined;

function follow(isNewView: boolean): void {
  adoptToken();
  const [, wanted = "", search] = /^#(\w+)\??(.*)$/.exec(location.hash) ?? [];
  const name = Object.hasOwn(VIEWS, wanted) ? (wanted as keyof typeof VIEWS) : "inbox";
  const query = new URLSearchParams(search);
  byId("inbox-tab").ariaCurrent = name === "inbox" ? "page" : null;
  byId("runs-tab").ariaCurrent = name === "inbox" ? null : "page";
  if (isNewView) {
    fill(main, element("p", { class: "loading" }, "Loading…"));
    fill(byId("stale"));
  }
  let drawn: string | undefined;
  let drawnAt = isNewView ? undefined : Date.now();

  function onReply([session, data]: [Session, unknown]) {
    fill(byId("stale"));
    const isFirst = drawnAt === undefined;
    drawnAt = Date.now();
    const text = JSON.stringify([session, data]);
    if (text === drawn) return;
    drawn = text;
    const review = (call: CallRef) => void openReview(call, session, onAnswered);
    redraw(main, (VIEWS[name] as (data: unknown, shell: Shell) => Child)(data, { session, query, review }));
    fill(byId("seat"), `${session.actor} · ${session.tenant ?? "all tenants"}`);
    if (name === "inbox") showCount(data as InboxView);
    if (isFirst) focusHeading(main);
  }

  function onError({ message }: Error) {
    const [target, text] =
      drawnAt === undefined ? [main, message] : [byId("stale"), `Not updated since ${timeOfDay(drawnAt)}. ${message}`];
    if (!target.textContent?.endsWith(text))
      fill(target, target === main ? emptyState("This cannot be shown", text) : text);
  }

  for (const stop of polls) stop();
  polls = [poll(() => Promise.all([get<Session>("session"), get(name, query)]), onReply, onError)];
  if (name !== "inbox")
    polls.push(
      poll(
        () => get<InboxView>("inbox"),
        showCount,
        () => showCount(undefined),
      ),
    );
}

function showCount(inbox: InboxView | undefined): void {
  const due = inbox ? inbox.totals.unknown + inbox.totals.approval + inbox.totals.unreadable : 0;
  fill(byId("inbox-count"), due > 0 && due.toLocaleString());
  document.title = due > 0 ? `(${due}) Onceward` : "Onceward";
}

function onAnswered(message: string): void {
  fill(byId("toast"), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
  follow(false);
}

addEventListener("hashchange", () => follow(true));
setInterval(updateLiveTimes, 1_000);
follow(true);
