import { OncewardError } from "../errors/onceward-error.ts";
import { isWrite } from "../format/effect-class.ts";
import type { Command } from "../format/node.ts";
import {
  type Attempt,
  awaitsChecks,
  type Call,
  isFinished,
  isUnsettled,
  isUnstarted,
  mustRelease,
} from "../state/call.ts";
import type { Viewpoint } from "../state/liveness.ts";
import { lookUp, valuesOf } from "../state/persistent-map.ts";
import { findCall, type RunState } from "../state/run.ts";
import { admitsSignature, hasExpired, rejected, repeatsRequest } from "./approval.ts";
import { whyUnauthorized } from "./authorization.ts";
import { mayVoid } from "./budget.ts";
import { whyNotEditable } from "./edit.ts";
import { admitsResolution, isOutOfTransactions } from "./resolution.ts";
import { checkStart, type StartTerms } from "./start.ts";
import { decideForUndo } from "./undo.ts";

/** Who decides, and within what bounds. */
export interface RuleContext extends Viewpoint {
  readonly tenant: string;
  readonly callsPerRun: number;
  readonly leaseMs: number;
  readonly isDraining: boolean;
}

/**
 * Whether a command adds its node to a run: not if it is already so, or no longer matters. Throws if it is refused.
 * No node reaches a run any other way. Pure, so a writer that loses its position can simply decide again.
 */
export function decide(state: RunState, command: Command, context: RuleContext, terms: StartTerms = {}): boolean {
  assertWhole(state, context.runId);
  switch (command.kind) {
    case "CLOSED":
      return !state.undo && !valuesOf(state.active).some(isUnsettled);
    case "UNDO_REQUESTED":
    case "UNDO":
    case "UNDO_KEPT":
    case "UNDO_STOPPED":
    case "UNDO_FINISHED":
      return decideForUndo(state, command);
    case "STEP":
      return !lookUp(state.steps, command.step) && hasRoom(state.stepCount, "steps", context);
    case "DECISION_SEAL":
    case "DUPLICATE":
      return !findCall(state, command.call) && hasRoom(state.callCount, "calls", context);
    case "START": {
      const call = requireCall(state, command.call, context.runId);
      const isNext = command.attempt === call.attempts.length + 1;
      return isNext && !whyUnauthorized(call) && checkStart(state, call, context, terms).kind === "free";
    }
    default:
      return "call" in command && decideForCall(requireCall(state, command.call, context.runId), command, context);
  }
}

export function assertWhole(state: RunState, runId: string): void {
  if (state.retention === "whole") return;
  throw new OncewardError("run-closed", `The run ${JSON.stringify(runId)} was pruned. Use a new run id.`);
}

export function requireCall(state: RunState, id: string, runId: string): Call {
  assertWhole(state, runId);
  const call = findCall(state, id);
  if (call) return call;
  throw unknownCall(id, runId);
}

export function unknownCall(id: string, runId: string): OncewardError {
  return new OncewardError(
    "unknown-call",
    `The run ${JSON.stringify(runId)} has no call ${JSON.stringify(id)}. Check the tenant, the run and the call id.`,
  );
}

function decideForCall(call: Call, command: Command, context: RuleContext): boolean {
  const attempt = "attempt" in command && command.attempt ? call.attempts[command.attempt - 1] : undefined;
  // A write's every result is evidence; a read is over with its first outcome.
  const stillMatters = isWrite(call.effect) || !isFinished(call);

  switch (command.kind) {
    case "REVISION":
    case "EDIT_REFUSED":
    case "OVER_BUDGET":
    case "KEY_REPLAY":
    case "KEY_CONFLICT":
    case "KEY_ABANDONED":
      return isUnstarted(call);
    case "POLICY_DECISION":
      return !isFinished(call) && !call.ending && (!!call.nextQuorum || !repeatsRequest(call, command, undefined));
    case "QUORUM":
      return !isFinished(call) && !call.ending;
    case "APPROVAL":
    case "SIGNATURE":
      return admitsSignature(call, command, context.now);
    case "APPROVAL_VOIDED":
      return !isFinished(call) && call.approval?.signatures[0] !== undefined;
    case "SIGNATURE_VOIDED":
      return !isFinished(call) && !!call.approval?.signatures.some(({ actor }) => actor === command.actor);
    case "EDIT": {
      const fault = whyNotEditable(call, command.from);
      if (fault) throw rejected(call, fault);
      return true;
    }
    case "RESERVING":
      return !isFinished(call) && command.serial === (call.reservation?.serial ?? 0) + 1;
    case "RESERVATION_VOIDED":
      return command.serial === call.reservation?.serial && mayVoid(call, context);
    case "RESERVATION_RELEASED":
      return command.serial === call.reservation?.serial && mustRelease(call);
    case "APPROVAL_EXPIRED":
      return hasExpired(call, context);
    case "CANCELLATION":
      // Cancelling a request that has expired, or a call that has stopped an undo, only takes it off the pending list.
      return call.expiredUnseen || call.stoppedUndo !== undefined || (!isFinished(call) && !call.ending);
    case "CHECKS_REQUIRED":
      return call.checks === undefined && isUnstarted(call) && call.attempts.length === 0;
    case "CHECKS_PASSED":
      return isUnstarted(call) && awaitsChecks(call, true);
    case "TRANSACTIONAL":
      return command.attempt === call.attempts.length + 1 && !isFinished(call);
    case "HEARTBEAT":
      return stillMatters && attempt !== undefined && !attempt.returned && !isWrittenOff(attempt);
    case "NOT_STARTED":
    case "UNKNOWN":
      return attempt?.status === "running";
    case "FAILURE":
      if (isOutOfTransactions(call)) return command.attempt === call.attempts.length;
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

function hasRoom(count: number, what: string, { runId, callsPerRun }: RuleContext): true {
  if (count < callsPerRun) return true;
  throw new OncewardError(
    "limit-exceeded",
    `The run ${JSON.stringify(runId)} has ${callsPerRun} ${what}. Go on in a new run, or raise limits.callsPerRun.`,
  );
}
