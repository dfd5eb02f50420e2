import { type Inspection, inspectUndo, type Receipt, type RunRef, type Trajectory, type Undoing } from "@onceward/core";
import { type HistoryEntry, readHistory } from "@onceward/core/audit";
import { inspectExisting } from "../context.ts";
import { type InboxItem, needsIn } from "../inbox.ts";
import { type CallTimeline, callTimeline } from "./call-timeline.ts";
import { type Moment, momentOf } from "./moment.ts";

export interface UndoSummary extends Undoing {
  id: string;
  actor: string;
  requestedAt: number;
}

export interface RunTimeline extends RunRef, Omit<Inspection, "receipts"> {
  totalCalls: number;
  /** The model's replies that `recordStep` kept. */
  steps: number;
  calls: CallTimeline[];
  /** Its latest undo request. */
  undo?: UndoSummary;
}

/** Picks the calls to show, given all of a run's and what they need. */
export type CallChoice = (all: Receipt[], needs: Map<string, InboxItem>) => Receipt[] | Promise<Receipt[]>;

/** The history of the calls that `choose` picks. A long run is streamed, and only their moments are kept. */
export async function runTimeline(run: Trajectory, choose: CallChoice): Promise<RunTimeline> {
  const { receipts, ...inspection } = await inspectExisting(run);
  const now = Date.now();
  const needs = await needsIn(run);
  const chosen = await choose(receipts, needs);
  const moments = new Map(chosen.map(({ toolCallId }): [string, Moment[]] => [toolCallId, []]));
  let steps = 0;
  let request: Omit<UndoSummary, keyof Undoing> | undefined;
  for await (const entry of readHistory(run)) {
    if (entry.kind === "STEP") steps++;
    if (entry.kind === "UNDO_REQUESTED") request = { id: entry.request, actor: entry.actor, requestedAt: entry.at };
    for (const [id, other] of callsOf(entry)) {
      const moment = moments.has(id) && momentOf(entry);
      if (moment) moments.get(id)?.push(other ? { ...moment, other: { runId: run.runId, toolCallId: other } } : moment);
    }
    // What was appended since is not in the receipts.
    if (entry.hash === inspection.head) break;
  }
  const calls = chosen.map((receipt) =>
    callTimeline(receipt, needs.get(receipt.toolCallId), moments.get(receipt.toolCallId) ?? [], now),
  );
  const undo =
    request && !inspection.pruned ? { ...(await inspectUndo(run, { id: request.id })), ...request } : undefined;
  return { tenant: run.tenant, runId: run.runId, ...inspection, totalCalls: receipts.length, steps, calls, undo };
}

/** The calls in whose history a node belongs, each with the other call of the run that it then points to. */
function callsOf(entry: HistoryEntry): [id: string, other?: string][] {
  if (entry.kind === "DUPLICATE") return [[entry.of]];
  if (entry.kind === "UNDO")
    return [
      [entry.call, entry.of],
      [entry.of, entry.call],
    ];
  return "call" in entry ? [[entry.call]] : [];
}

/** The last calls, and the earlier ones that cannot go on by themselves. */
export function lastCalls(last = Infinity): CallChoice {
  return (all, needs) => all.filter(({ toolCallId }, index) => index >= all.length - last || needs.has(toolCallId));
}

export function oneCall(id: string): CallChoice {
  return (all) => all.filter(({ toolCallId, duplicates }) => toolCallId === id || duplicates.includes(id));
}
