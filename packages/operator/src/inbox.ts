import { type ListPendingOptions, listPending, type PendingCall, type Trajectory } from "@onceward/core";
import type { OperatorContext } from "./context.ts";
import { type UnreadableRun, unreadableRun } from "./scan-runs.ts";
import { clip } from "./text/clip.ts";

const REASON_LENGTH = 160;

type Renamed<Call> = Call extends PendingCall ? Omit<Call, "reason" | "detail"> : never;

/** Core's pending call, under the names that `pending --json` has promised to scripts. */
export type InboxItem = Renamed<PendingCall> & {
  /** Why it has stopped. */
  why: string;
  /** Why policy asks, or what went wrong with the attempt. */
  reason?: string;
};

export interface Inbox {
  /** Oldest first. */
  items: InboxItem[];
  unreadable: UnreadableRun[];
}

export async function readInbox(
  { runtime, tenant }: OperatorContext,
  options: Pick<ListPendingOptions, "allRuns" | "onRun"> = {},
): Promise<Inbox> {
  const { items, failures } = await listPending(runtime, { ...options, tenant });
  return { items: items.map(inboxItem), unreadable: failures.map(({ error, ...run }) => unreadableRun(run, error)) };
}

/** What each call of one run needs, by the call's id. */
export async function needsIn({ runtime, tenant, runId }: Trajectory): Promise<Map<string, InboxItem>> {
  const { items, failures } = await listPending(runtime, { tenant, runId });
  if (failures[0]) throw failures[0].error;
  return new Map(items.map((item) => [item.toolCallId, inboxItem(item)]));
}

function inboxItem({ reason, detail, ...call }: PendingCall): InboxItem {
  return { ...call, why: reason, reason: detail && clip(detail, REASON_LENGTH) };
}
