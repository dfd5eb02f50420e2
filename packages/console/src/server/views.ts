// What the routes answer. The page imports only these types from the server.

import type { BudgetInspection } from "@onceward/core";
import type { FoundCall, RunResults } from "@onceward/search";
import type { CallReview, CallTimeline, InboxItem, RunTimeline, UnreadableRun } from "@onceward-dev/operator";
import type { Identity } from "./options.ts";

export interface SessionView extends Required<Identity> {
  /** The person's only tenant, if they have just one. */
  tenant?: string;
  /** `unchecked`: nothing says that the workers know it. */
  key: "none" | "unchecked" | "known";
  signOutUrl?: string;
  now: number;
}

/** `stalled` is whatever else needs a person. */
export type InboxSection = "unknown" | "approval" | "stalled" | "unstarted";

/** The oldest items of each section, so that a flood in one cannot hide another. */
export interface InboxView {
  items: (InboxItem & { section: InboxSection })[];
  unreadable: UnreadableRun[];
  totals: Record<InboxSection | "unreadable", number>;
  doubt?: string;
}

export type RunsView = RunResults;
export type SearchPage = Omit<RunsView, "runs">;

/** Without payloads, each of which may be megabytes. */
export interface CallsView extends SearchPage {
  calls: Omit<FoundCall, "args" | "result" | "request">[];
}

export interface BudgetView extends BudgetInspection {
  tenant: string;
  name: string;
  /** `calls` has only those that are freed soonest. */
  totalCalls: number;
}

export interface RunCall extends CallTimeline {
  /** The start of its arguments as JSON. */
  preview: string;
}

export interface RunView extends RunTimeline {
  calls: RunCall[];
  /** The place at which the page starts. Asking again `from` there gives the same rows, however the run grows. */
  from: number;
  /** The place at which the next page starts, if there is one. */
  next?: number;
  hasEarlier: boolean;
  /** One of its calls waits for a business key that another run holds. */
  isHeldUp: boolean;
}

export interface CallView extends CallReview, Pick<CallTimeline, "moments" | "expired"> {
  /** Changes whenever something happens that should make a person look again. */
  version: string;
  /** Why policy would not count this person's decision, if so. */
  objection?: string;
}
