import {
  type CallDetails,
  cancelCall,
  inspectCall,
  isOncewardError,
  type Outcome,
  OutcomeError,
  type Trajectory,
} from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { digest, journalId } from "./digest.ts";
import { readStep, recordSteps } from "./steps.ts";

export const BYPASSED = "The agent went on without this call.";
export const bypassKey = (id: string) => `bypassed:${digest(id)}`;

export async function findCall(trajectory: Trajectory, id: string): Promise<CallDetails | undefined> {
  try {
    return await inspectCall(trajectory, journalId(id));
  } catch (error) {
    if (isOncewardError(error, "unknown-call")) return undefined;
    throw error;
  }
}

/**
 * Deals with a call that may have been answered without running: by a rejection, a guardrail, a schema or a stored
 * history. The model may now do the same thing another way, so neither recovery nor a replay may start the call later.
 * Returns the call if it has succeeded after all.
 */
export async function closeBypassed(trajectory: Trajectory, id: string): Promise<CallDetails | undefined> {
  const call = await findCall(trajectory, id);
  if (!call) {
    await recordSteps(trajectory, [[bypassKey(id), true]]);
    return undefined;
  }
  const { status, toolCallId, attempts, effect } = call;
  if (status === "unstarted" || status === "awaiting-approval" || status === "approved") {
    await cancelCall(trajectory, toolCallId, { actor: "agent", reason: BYPASSED });
  } else if (status === "unknown") {
    const unknown = attempts.filter((attempt) => attempt.status === "unknown");
    const blockedBy = unknown.map(({ attempt }) => ({ runId: trajectory.runId, toolCallId, attempt }));
    throw new OutcomeError({ status: "blocked", blockedBy, toolCallId });
  } else if (status === "running" && isWrite(effect)) {
    throw new OutcomeError({
      status: "in-progress",
      reason: "The call is still running. Run again later.",
      toolCallId,
    });
  }
  return status === "succeeded" ? call : undefined;
}

/** The outcome of a call that was bypassed before the journal knew of it. */
export async function bypassedOutcome(
  trajectory: Trajectory,
  id: string,
  cached: boolean,
): Promise<Outcome | undefined> {
  return (await readStep(trajectory, bypassKey(id), cached))
    ? { status: "cancelled", reason: BYPASSED, toolCallId: journalId(id) }
    : undefined;
}
