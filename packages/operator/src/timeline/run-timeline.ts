import type { Inspection, Receipt, RunRef, Trajectory } from "@onceward/core";
import { readHistory } from "@onceward/core/audit";
import { inspectExisting } from "../context.ts";
import { type InboxItem, needsIn } from "../inbox.ts";
import { type CallTimeline, callTimeline } from "./call-timeline.ts";
import { type Moment, momentOf } from "./moment.ts";

export interface RunTimeline extends RunRef, Omit<Inspection, "receipts"> {
  totalCalls: number;
  /** The model's replies that `recordStep` kept. */
  steps: number;
  calls: CallTimeline[];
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
  for await (const entry of readHistory(run)) {
    if (entry.kind === "STEP") steps++;
    const ofCall = "call" in entry && moments.get(entry.kind === "DUPLICATE" ? entry.of : entry.call);
    const moment = ofCall && momentOf(entry);
    if (moment) ofCall.push(moment);
    // What was appended since is not in the receipts.
    if (entry.hash === inspection.head) break;
  }
  const calls = chosen.map((receipt) =>
    callTimeline(receipt, needs.get(receipt.toolCallId), moments.get(receipt.toolCallId) ?? [], now),
  );
  return { tenant: run.tenant, runId: run.runId, ...inspection, totalCalls: receipts.length, steps, calls };
}

/** The last calls, and the earlier ones that cannot go on by themselves. */
export function lastCalls(last = Infinity): CallChoice {
  return (all, needs) => all.filter(({ toolCallId }, index) => index >= all.length - last || needs.has(toolCallId));
}

export function oneCall(id: string): CallChoice {
  return (all) => all.filter(({ toolCallId, duplicates }) => toolCallId === id || duplicates.includes(id));
}
