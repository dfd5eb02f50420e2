import { type CallDetails, inspectCall, type RunRef, type Trajectory } from "@onceward/core";
import { type InboxItem, needsIn } from "./inbox.ts";

/** All that a person needs in order to answer for one call. */
export interface CallReview extends CallDetails, RunRef {
  need?: InboxItem;
  /** Why a worker threw out the last approval, while the request is open again. */
  voided?: string;
}

export async function reviewCall(run: Trajectory, toolCallId: string): Promise<CallReview> {
  const details = await inspectCall(run, toolCallId);
  const need = (await needsIn(run)).get(details.toolCallId);
  return { tenant: run.tenant, runId: run.runId, ...details, need, voided: need?.voided };
}
