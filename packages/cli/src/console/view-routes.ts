import { OncewardError, type Receipt } from "@onceward/core";
import {
  doubtAboutQuiet,
  type Inbox,
  type Need,
  needOf,
  type RunTimeline,
  reviewCall,
  runPage,
  runTimeline,
  scanInbox,
  withPreviews,
} from "@onceward-dev/operator";
import { Hono } from "hono";
import { optionalTextIn, runIn, type Seat, textIn } from "./seat.ts";

const ITEMS_OF_A_KIND = 50;
const RUNS_ON_A_PAGE = 50;
const CALLS_ON_A_PAGE = 20;

export interface Session {
  /** Missing when the console shows every tenant. */
  tenant?: string;
  actor: string;
  /** `unchecked`: nothing says that the workers know it. */
  key: "none" | "unchecked" | "known";
}

/** The oldest items of each kind, so that a flood of one kind cannot hide another. */
export interface InboxView extends Inbox {
  totals: Record<Need["kind"] | "unreadable", number>;
  doubt?: string;
}

export interface RunView extends RunTimeline {
  hasEarlier: boolean;
}

export function viewRoutes(seat: Seat): Hono {
  const { context, actor, signer } = seat;
  const session: Session = {
    tenant: context.tenant,
    actor,
    key: signer?.isKnown ? "known" : signer ? "unchecked" : "none",
  };
  return new Hono()
    .get("/session", ({ json }) => json(session))
    .get("/inbox", async ({ json }) => json(await inboxView(seat)))
    .get("/runs", async ({ req, json }) => {
      const query = { open: req.query("open") === "true", cursor: optionalTextIn(req.query(), "cursor") };
      return json(await runPage(context, { ...query, limit: RUNS_ON_A_PAGE }));
    })
    .get("/run", async ({ req, json }) => {
      const page = Number(req.query("page") ?? 0);
      if (!Number.isInteger(page) || page < 0) throw new OncewardError("invalid-request", "There is no such page.");
      const timeline = await runTimeline(runIn(req.query(), seat), (all) => callsOnPage(all, page));
      return json({ ...timeline, hasEarlier: timeline.totalCalls > (page + 1) * CALLS_ON_A_PAGE } satisfies RunView);
    })
    .get("/call", async ({ req }) =>
      Response.json(await reviewCall(runIn(req.query(), seat), textIn(req.query(), "toolCallId"))),
    );
}

async function inboxView({ context }: Seat): Promise<InboxView> {
  const { items, unreadable } = await scanInbox(context);
  const totals = { unknown: 0, approval: 0, unstarted: 0, unreadable: unreadable.length };
  const oldest = items.filter(({ kind }) => ++totals[kind] <= ITEMS_OF_A_KIND);
  const inbox = await withPreviews(context, { items: oldest, unreadable: [] });
  totals.unreadable += inbox.unreadable.length;
  return {
    items: inbox.items,
    unreadable: [...inbox.unreadable, ...unreadable].slice(0, ITEMS_OF_A_KIND),
    totals,
    doubt: items.length === 0 ? (await doubtAboutQuiet(context))?.advice : undefined,
  };
}

/** Pages count back from the latest call. The first also has earlier calls that cannot go on by themselves. */
function callsOnPage(all: Receipt[], page: number): Receipt[] {
  const end = Math.max(0, all.length - page * CALLS_ON_A_PAGE);
  const start = Math.max(0, end - CALLS_ON_A_PAGE);
  const stuck = page === 0 ? all.slice(0, start).filter(needOf).slice(0, CALLS_ON_A_PAGE) : [];
  return [...stuck, ...all.slice(start, end)];
}
