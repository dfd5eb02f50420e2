import { isWrite } from "../action/effect-class.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { type Attempt, approvalExpiry, type Call, isFinished, isUnstarted } from "./call.ts";
import { admitsApproval, repeatsRequest } from "./decide-approval.ts";
import { admitsResolution } from "./decide-resolution.ts";
import { isLive, type Viewpoint } from "./liveness.ts";
import type { Command, Node } from "./node.ts";
import { lookUp } from "./persistent-map.ts";
import { findCall, hasUnsettledCalls, type RunState } from "./run-state.ts";
import { type RetryPermit, standingOf } from "./standing.ts";

/** Who decides, and within what bounds. */
export interface DecisionContext extends Viewpoint {
  readonly callsPerRun: number;
  readonly permit?: RetryPermit | undefined;
}

/**
 * The nodes that a command adds to a run: none if it is already so, or no longer matters. Throws if it is refused.
 * Pure, so a writer that loses its position can simply decide again.
 */
export function decide(state: RunState, command: Command, context: DecisionContext): Node[] {
  assertWhole(state, context.runId);
  return admits(state, command, context) ? [{ at: context.now, ...command }] : [];
}

export function assertWhole(state: RunState, runId: string): void {
  if (state.retention === "whole") return;
  throw new OncewardError("run-closed", `The run ${JSON.stringify(runId)} was pruned. Use a new run id.`);
}

export function requireCall(state: RunState, id: string, runId: string): Call {
  assertWhole(state, runId);
  const call = findCall(state, id);
  if (call) return call;
  throw new OncewardError(
    "unknown-call",
    `The run ${JSON.stringify(runId)} has no call ${JSON.stringify(id)}. Check the tenant, the run and the call id.`,
  );
}

function admits(state: RunState, command: Command, context: DecisionContext): boolean {
  switch (command.kind) {
    case "CLOSED":
      return !hasUnsettledCalls(state);
    case "STEP":
      return !lookUp(state.steps, command.step) && hasRoom(state.stepCount, "steps", context);
    case "DECISION_SEAL":
    case "DUPLICATE":
      return !findCall(state, command.call) && hasRoom(state.callCount, "calls", context);
    default:
      return (
        "call" in command && admitsForCall(state, requireCall(state, command.call, context.runId), command, context)
      );
  }
}

function admitsForCall(state: RunState, call: Call, command: Command, context: DecisionContext): boolean {
  const attempt = "attempt" in command && command.attempt ? call.attempts[command.attempt - 1] : undefined;
  // A write's every result is evidence; a read is over with its first outcome.
  const stillMatters = isWrite(call.effect) || !isFinished(call);

  switch (command.kind) {
    case "REVISION":
    case "KEY_REPLAY":
    case "KEY_CONFLICT":
    case "KEY_ABANDONED":
      return isUnstarted(call);
    case "POLICY_DECISION":
      return !isFinished(call) && !call.ending && !repeatsRequest(call, command);
    case "APPROVAL":
      return admitsApproval(call, command, context.now);
    case "APPROVAL_VOIDED":
      return !isFinished(call) && call.approval?.answer !== undefined;
    case "APPROVAL_EXPIRED":
      return context.now >= approvalExpiry(call) && isUnstarted(call) && !isLive(call, context);
    case "CANCELLATION":
      // Cancelling a request that has expired only takes it off the pending list.
      return call.expiredUnseen || (!isFinished(call) && !call.ending);
    case "START":
      return (
        command.attempt === call.attempts.length + 1 &&
        standingOf(state, call, context, context.permit).is === "startable"
      );
    case "HEARTBEAT":
      return stillMatters && attempt !== undefined && !attempt.returned && !isWrittenOff(attempt);
    case "NOT_STARTED":
    case "UNKNOWN":
      return attempt?.status === "running";
    case "FAILURE":
      return stillMatters && (attempt?.status === "running" || attempt?.status === "unknown");
    case "RESULT":
    case "OBSERVATION":
      if (command.attempt === undefined) return call.result !== undefined && !call.observation;
      return stillMatters && attempt?.returned === false;
    case "RESOLUTION":
      return admitsResolution(call, command, context);
    default:
      return false;
  }
}

function isWrittenOff({ status }: Attempt): boolean {
  return status === "not-applied" || status === "not-started" || status === "abandoned" || status === "superseded";
}

function hasRoom(count: number, what: string, { runId, callsPerRun }: DecisionContext): true {
  if (count < callsPerRun) return true;
  throw new OncewardError(
    "limit-exceeded",
    `The run ${JSON.stringify(runId)} has ${callsPerRun} ${what}. Go on in a new run, or raise limits.callsPerRun.`,
  );
}
