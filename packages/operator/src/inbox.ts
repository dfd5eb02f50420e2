import { inspect, type RunRef, type Trajectory } from "@onceward/core";
import type { OperatorContext } from "./context.ts";
import { type Need, needOf } from "./need.ts";
import { reviewCall } from "./review-call.ts";
import { openRuns, readEach, type UnreadableRun } from "./scan-runs.ts";
import { clip } from "./text/clip.ts";

const PREVIEW_LENGTH = 160;

export type InboxEntry = RunRef &
  Need & { toolCallId: string; tool: string; principal?: string; actionDigest: string; idempotencyKey: string };

/** What takes a second, closer read of the call. */
export interface Preview {
  /** The start of the arguments as JSON. Nobody signs from this. */
  preview: string;
  /** Why policy asks, or what went wrong with the attempt. */
  reason?: string;
  approvers?: string[];
  voided?: string;
}

export interface Inbox<Item = InboxEntry & Preview> {
  /** Oldest first. */
  items: Item[];
  unreadable: UnreadableRun[];
}

/** Reads the open runs, and no others. */
export async function scanInbox(context: OperatorContext, onRun?: () => void): Promise<Inbox<InboxEntry>> {
  const inbox: Inbox<InboxEntry> = { items: [], unreadable: [] };
  for await (const found of readEach(context, openRuns(context), entriesOf)) {
    if ("error" in found) inbox.unreadable.push(found);
    else for (const entry of found) inbox.items.push(entry);
    onRun?.();
  }
  inbox.items.sort((first, second) => first.since - second.since);
  return inbox;
}

export async function withPreviews(
  context: OperatorContext,
  inbox: Inbox<InboxEntry>,
  onItem?: () => void,
): Promise<Inbox> {
  const previewed: Inbox = { items: [], unreadable: [...inbox.unreadable] };
  for await (const item of readEach(context, inbox.items, withPreview)) {
    if ("error" in item) previewed.unreadable.push(item);
    else previewed.items.push(item);
    onItem?.();
  }
  return previewed;
}

async function entriesOf(run: Trajectory, ref: RunRef): Promise<InboxEntry[]> {
  return (await inspect(run)).receipts.flatMap((receipt) => {
    const need = needOf(receipt);
    const { toolCallId, tool, principal, actionDigest, idempotencyKey } = receipt;
    return need ? { ...need, ...ref, toolCallId, tool, principal, actionDigest, idempotencyKey } : [];
  });
}

async function withPreview(run: Trajectory, entry: InboxEntry): Promise<InboxEntry & Preview> {
  const { args, error, request, voided } = await reviewCall(run, entry.toolCallId);
  const reason = entry.kind === "unknown" ? error?.message : request?.reason;
  const preview = clip(JSON.stringify(args), PREVIEW_LENGTH);
  return { ...entry, preview, reason: reason && clip(reason, PREVIEW_LENGTH), approvers: request?.approvers, voided };
}
