import {
  type BudgetInspection,
  type CallDetails,
  inspectBudget,
  inspectCall,
  type Json,
  type RunRef,
  type Trajectory,
} from "@onceward/core";
import { exportRun } from "@onceward/core/audit";
import { type InboxItem, needsIn } from "./inbox.ts";

/** All that a person needs in order to answer for one call. */
export interface CallReview extends CallDetails, RunRef {
  need?: InboxItem;
  /** Why a worker threw out the last approval, while the request is open again. */
  voided?: string;
  /** What the agent asked for, if an approver has changed it. */
  originalArgs?: Json;
  /** The budgets that its request would exceed, as they stand now. */
  budgets?: ({ name: string } & Omit<BudgetInspection, "calls">)[];
}

export async function reviewCall(run: Trajectory, toolCallId: string): Promise<CallReview> {
  const { runtime, tenant, runId } = run;
  const details = await inspectCall(run, toolCallId);
  const need = (await needsIn(run)).get(details.toolCallId);
  const review: CallReview = { tenant, runId, ...details, need, voided: need?.voided };
  if (details.editedBy !== undefined) review.originalArgs = await sealedArguments(run, details.toolCallId);
  for (const name of details.request?.overBudget ?? []) {
    const { spent, limit } = await inspectBudget(runtime, name, { tenant });
    review.budgets = [...(review.budgets ?? []), { name, spent, limit }];
  }
  return review;
}

/** An edit replaces a call's arguments, so only the payload that follows its seal in the log has the first ones. */
async function sealedArguments(run: Trajectory, toolCallId: string): Promise<Json | undefined> {
  let followsSeal = false;
  for await (const line of exportRun(run)) {
    const { kind, call, args } = JSON.parse(line);
    if (followsSeal) return args;
    followsSeal = kind === "DECISION_SEAL" && call === toolCallId;
  }
  return undefined;
}
