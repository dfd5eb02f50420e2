import { OncewardError, type Receipt } from "@onceward/core";
import {
  doubtAboutQuiet,
  type Inbox,
  type RunTimeline,
  readInbox,
  reviewCall,
  runPage,
  runTimeline,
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
  totals: Record<"unknown" | "approval" | "unstarted" | "unreadable", number>;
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
      const timeline = await runTimeline(runIn(req.query(), seat), (all, needs) => callsOnPage(all, needs, page));
      return json({ ...timeline, hasEarlier: timeline.totalCalls > (page + 1) * CALLS_ON_A_PAGE } satisfies RunView);
    })
    .get("/call", async ({ req }) =>
      Response.json(await reviewCall(runIn(req.query(), seat), textIn(req.query(), "toolCallId"))),
    );
}

async function inboxView({ context }: Seat): Promise<InboxView> {
  const { items, unreadable } = await readInbox(context);
  const totals = { unknown: 0, approval: 0, unstarted: 0, unreadable: unreadable.length };
  const group = (kind: string) => (kind === "unknown" || kind === "approval" ? kind : "unstarted");
  return {
    items: items.filter(({ kind }) => ++totals[group(kind)] <= ITEMS_OF_A_KIND),
    unreadable: unreadable.slice(0, ITEMS_OF_A_KIND),
    totals,
    doubt: items.length === 0 ? (await doubtAboutQuiet(context))?.advice : undefined,
  };
}

/** Pages count back from the latest call. The first also has earlier calls that cannot go on by themselves. */
function callsOnPage(all: Receipt[], needs: Map<string, unknown>, page: number): Receipt[] {
  const end = Math.max(0, all.length - page * CALLS_ON_A_PAGE);
  const start = Math.max(0, end - CALLS_ON_A_PAGE);
  const stuck =
    page === 0
      ? all
          .slice(0, start)
          .filter(({ toolCallId }) => needs.has(toolCallId))
          .slice(0, CALLS_ON_A_PAGE)
      : [];
  return [...stuck, ...all.slice(start, end)];
}
