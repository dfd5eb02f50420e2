import { type CallDetails, inspectCall, type RunRef, type Trajectory } from "@onceward/core";
import { readHistory } from "@onceward/core/audit";
import { type Need, needOf } from "./need.ts";

/** All that a person needs in order to answer for one call. */
export interface CallReview extends CallDetails, RunRef {
  need?: Need;
  /** Why a worker threw out the last approval, while the request is open again. */
  voided?: string;
}

export async function reviewCall(run: Trajectory, toolCallId: string): Promise<CallReview> {
  const details = await inspectCall(run, toolCallId);
  const voided = details.request && (await lastVoiding(run, details.toolCallId));
  return { tenant: run.tenant, runId: run.runId, ...details, need: needOf(details), voided };
}

/** Without this, an approver whose key the workers lack would see the same request come back with no explanation. */
async function lastVoiding(run: Trajectory, toolCallId: string): Promise<string | undefined> {
  let reason: string | undefined;
  for await (const entry of readHistory(run)) {
    if (entry.kind === "APPROVAL_VOIDED" && entry.call === toolCallId) reason = entry.reason;
  }
  return reason;
}
