import type { Command } from "../format/node.ts";
import { type InlinePayload, isLarge } from "../format/payload.ts";
import type { BareOutcome } from "../ports/outcome.ts";
import { type Call, hasDoubt, isUnstarted, mustRelease } from "../state/call.ts";
import { sealedCall } from "../state/evolve-call.ts";
import { blockersOf, isLive, unknownAttempts, type Viewpoint } from "../state/liveness.ts";
import { findCall, type RunState } from "../state/run.ts";
import { hasExpired } from "./approval.ts";
import { type Authorization, bringsPassedChecks, isAbout, isUnchecked, noteOnChecks } from "./authorization.ts";
import { announcementOf, claimsOf, voidingOf } from "./budget.ts";
import type { CallRequest, Evidence, Learned, Start } from "./call-request.ts";
import { assertWhole, type RuleContext, unknownCall } from "./decide.ts";
import { identify } from "./identity.ts";
import { callToReconcile, isOutOfTransactions } from "./resolution.ts";
import { isOlderEdition, needsRevision, revisionOf } from "./revision.ts";
import { checkStart } from "./start.ts";
import { cancellationForUndo, isBeingUndone, mayUndo, mustCancelForUndo } from "./undo.ts";

interface OnCall {
  call: Call;
  /** Its stored input. */
  input: string;
}

/** A step that only adds nodes. Those that follow each other share one record. */
interface Recording {
  commands: readonly Command[];
  learned?: Learned;
}

/** The stages of a call, in order. Any of them may be followed by `answer`. */
export type Step =
  | ({ stage: "read-run" } & Recording)
  // Which call is it?
  | { stage: "store-input"; payload: InlinePayload }
  | ({ stage: "seal" | "expire" } & Recording)
  | { stage: "vet-caller"; call: Call }
  | ({ stage: "join-twin" | "cancel" | "pass-checks" } & Recording)
  // Is it over, or is something in its way?
  | { stage: "release-budgets"; call: Call }
  | { stage: "replay"; call: Call }
  | { stage: "reconcile"; call: Call }
  | { stage: "wait" }
  | ({ stage: "give-up" } & Recording)
  | { stage: "back-off"; call: Call }
  // May it run?
  | { stage: "load-input"; call: Call }
  | ({ stage: "revise" } & Recording)
  | ({ stage: "check-edit" } & OnCall)
  | ({ stage: "refuse-edit" } & Recording)
  | ({ stage: "authorize" } & OnCall)
  | ({ stage: "record-refusal" } & Recording)
  | ({ stage: "ask-approver" } & OnCall)
  // Get what it needs, and run it.
  | ({ stage: "enter-gate" } & OnCall)
  | { stage: "look-up-key" | "claim-key"; call: Call }
  | ({ stage: "defer-to-holder" | "announce-reservation" } & Recording)
  | { stage: "reserve"; call: Call; authorization: Authorization }
  | ({ stage: "start" } & Recording & OnCall)
  | { stage: "invoke"; start: Start }
  | { stage: "answer"; outcome: BareOutcome };

const MAX_FALSE_STARTS = 3;
const READ_RUN: Step = { stage: "read-run", commands: [] };

const answer = (outcome: BareOutcome): Step => ({ stage: "answer", outcome });
const inProgress = (reason: string) => answer({ status: "in-progress", reason });
const DRAINING = inProgress("This worker is shutting down. Ask another.");

/** A cached state is good enough to gather evidence, and never to answer from. */
const confirmed = ({ read }: Evidence, step: Step) => (read === "just-now" ? step : READ_RUN);

/** What a request must do next. The whole order of a call is here, and call/loop.ts carries it out. */
export function nextStep(state: RunState, request: CallRequest, evidence: Evidence, view: RuleContext): Step {
  if (evidence.outcome) return answer(evidence.outcome);
  if (evidence.start) return { stage: "invoke", start: evidence.start };
  if (request.origin === "requestApproval" && evidence.authorization?.verdict === "granted") {
    return inProgress("The call has not been started.");
  }
  if (evidence.read === "never") return shortcut(state, request, view) ?? READ_RUN;
  assertWhole(state, view.runId);

  const { toolCallId, principal } = request;
  const identity = identify(state, request, view.now);
  if (identity.kind === "conflict") return confirmed(evidence, answer({ status: "conflict", reason: identity.reason }));
  if (identity.kind === "new") return sealNew(state, request, evidence, view);
  const { call } = identity;
  // Once its expiry is recorded it is nobody's twin, so the request is identified again.
  if (hasExpired(call, view)) return { stage: "expire", commands: [{ kind: "APPROVAL_EXPIRED", call: call.id }] };
  if (call.principal !== principal && evidence.vettedFor !== call.id) return { stage: "vet-caller", call };
  if (identity.kind === "twin" && isBeingUndone(state, call)) {
    const blockedBy = blockersOf(state, view);
    return confirmed(
      evidence,
      blockedBy.length > 0 ? answer({ status: "blocked", blockedBy }) : waitTurn(request, evidence, view),
    );
  }
  if (identity.kind === "twin") {
    return { stage: "join-twin", commands: [{ kind: "DUPLICATE", call: toolCallId, of: call.id, principal }] };
  }
  if (state.undo && mustCancelForUndo(state, call))
    return { stage: "cancel", commands: [cancellationForUndo(state.undo, call)] };
  // A caller that only joined the call gives up its wait, and not the call.
  const isOwn = call.id === toolCallId && call.principal === principal;
  if (request.signal?.aborted && isOwn && isUnstarted(call) && !isLive(call, view)) {
    return { stage: "cancel", commands: [{ kind: "CANCELLATION", call: call.id, actor: "caller" }] };
  }

  if (isUnstarted(call) && bringsPassedChecks(request, call)) {
    return { stage: "pass-checks", commands: [{ kind: "CHECKS_PASSED", call: call.id }] };
  }

  if (mustRelease(call) && evidence.released !== call.reservation?.serial)
    return confirmed(evidence, { stage: "release-budgets", call });
  const check = checkStart(state, call, view, request);
  if (check.kind === "finished") return confirmed(evidence, { stage: "replay", call });
  if (check.kind === "blocked") {
    const doubt = callToReconcile(state, request, check.blockedBy, evidence.reconciled);
    return confirmed(
      evidence,
      doubt ? { stage: "reconcile", call: doubt } : answer({ status: "blocked", blockedBy: check.blockedBy }),
    );
  }
  if (check.kind === "busy" || request.signal?.aborted) return confirmed(evidence, waitTurn(request, evidence, view));
  if (evidence.failure && isOutOfTransactions(call)) {
    const { payload } = evidence.failure;
    return { stage: "give-up", commands: [{ kind: "FAILURE", call: call.id, attempt: call.attempts.length, payload }] };
  }
  if (evidence.mustBackOff) return { stage: "back-off", call };
  if (view.isDraining) return confirmed(evidence, DRAINING);
  if (evidence.falseStarts >= MAX_FALSE_STARTS) return inProgress(LEASE_RAN_LOW);
  return towardsStart(call, request, evidence, view);
}

/**
 * A plain call that looks new and free goes to policy at once, so that its seal can share a record with its start.
 * A wrong guess costs one more question to policy, since that record is decided on the real state.
 */
function shortcut(state: RunState, request: CallRequest, view: RuleContext): Step | undefined {
  const { tool, proposal, signal } = request;
  if (!proposal || tool.key || tool.concurrency || signal?.aborted || isLarge(proposal.payload)) return undefined;
  if (view.isDraining || identify(state, request, view.now).kind !== "new") return undefined;
  const call = sealedCall(proposal, state.callCount, view.now);
  if (checkStart(state, call, view, request).kind !== "free") return undefined;
  return { stage: "authorize", call, input: proposal.payload.line };
}

function sealNew(state: RunState, request: CallRequest, evidence: Evidence, view: RuleContext): Step {
  const { toolCallId, proposal, invalid, undoes } = request;
  if (invalid) return confirmed(evidence, answer({ status: "failed", error: invalid }));
  if (!proposal) throw unknownCall(toolCallId, view.runId);
  if (undoes !== undefined && !mayUndo(state, undoes))
    return confirmed(evidence, inProgress("Another worker has carried the undo on."));
  if (!evidence.storedInput && isLarge(proposal.payload)) return { stage: "store-input", payload: proposal.payload };
  const seal = evidence.storedInput ? { ...proposal, payload: evidence.storedInput } : proposal;
  return {
    stage: "seal",
    commands: undoes === undefined ? [seal] : [seal, { kind: "UNDO", call: toolCallId, of: undoes }],
  };
}

function waitTurn({ signal, waitMs }: CallRequest, { waitUntil }: Evidence, view: RuleContext): Step {
  if (view.isDraining) return DRAINING;
  if (signal?.aborted) return inProgress("The caller stopped waiting. Ask again for the outcome.");
  if (view.now >= waitUntil)
    return inProgress(`Another write, or an undo, was still under way after ${waitMs} ms. Ask again later.`);
  return { stage: "wait" };
}

/** For a call that its run lets start: its arguments, and then what policy and the approvers say of them. */
function towardsStart(call: Call, request: CallRequest, evidence: Evidence, view: RuleContext): Step {
  const { tool } = request;
  if (request.origin === "recovery" && isOlderEdition(tool, call)) return inProgress(NEWER_TOOL);
  if (request.origin === "recovery" && isUnchecked(request, call)) return inProgress(UNCHECKED);
  const input = inputAtHand(call, request, evidence);
  if (input === undefined) return { stage: "load-input", call };
  if (needsRevision(tool, call)) return { stage: "revise", commands: [revisionOf(call, tool, view.tenant, input)] };

  const { authorization, editCheck } = evidence;
  if (call.edit && call.attempts.length === 0) {
    if (editCheck?.digest !== call.digest) return { stage: "check-edit", call, input };
    if (editCheck.refusal) return { stage: "refuse-edit", commands: [editCheck.refusal] };
  }
  if (authorization?.call.id === call.id && evidence.refusalIsRecorded) {
    if (hasDoubt(call)) return answer({ status: "blocked", blockedBy: unknownAttempts(call, view) });
    if (authorization.verdict === "needs-approval" && call.approval) return { stage: "ask-approver", call, input };
    return answer({ status: "denied", reason: authorization.reason, retryable: true });
  }
  if (!authorization || !isAbout(authorization, call)) return { stage: "authorize", call, input };
  const step = actOn(authorization, { call, input }, request, evidence, view);
  const isStale = view.now - authorization.askedAt > view.leaseMs;
  return isStale && "commands" in step && step !== READ_RUN ? { stage: "authorize", call, input } : step;
}

/** For an authorized call: the gate, the key, policy again, the budgets, and the start. */
function actOn(
  authorization: Authorization,
  { call, input }: OnCall,
  request: CallRequest,
  evidence: Evidence,
  view: RuleContext,
): Step {
  const { verdict, commands } = authorization;
  const { key, reserved } = evidence;
  // A call that does not start holds no part of a budget.
  const refuse = (...more: Command[]): Step => ({
    stage: "record-refusal",
    commands: [...voidingOf(call), ...more, ...commands],
    learned: { refusalIsRecorded: true },
  });
  if (verdict === "refused") return refuse();
  if (verdict === "granted" && isUnchecked(request, call)) return confirmed(evidence, inProgress(UNCHECKED_EDIT));

  if (verdict === "granted" && request.tool.concurrency && !evidence.gate) {
    return evidence.gateFailure
      ? confirmed(evidence, inProgress(evidence.gateFailure))
      : { stage: "enter-gate", call, input };
  }
  if (call.key !== undefined) {
    // A call that needs approval only looks, so that nobody is asked to approve what has already happened.
    const stage = verdict === "granted" ? "claim-key" : "look-up-key";
    if (key?.callId !== call.id || (key.kind === "free" && stage === "claim-key")) return { stage, call };
    if (key.kind === "blocked") return answer({ status: "blocked", blockedBy: key.blockedBy });
    if (key.kind === "busy") return waitTurn(request, evidence, view);
    if (key.kind === "settled") return { stage: "defer-to-holder", commands: [...commands, key.ending] };
  }
  if (verdict === "needs-approval") return refuse(...noteOnChecks(request, call));
  if (evidence.mustAskAgain) return { stage: "authorize", call, input };

  if (!authorization.answer.budgets)
    return { stage: "start", commands: [...voidingOf(call), ...commands], call, input };
  const announcement = announcementOf(call, claimsOf(authorization, view.tenant), view);
  if (announcement) return { stage: "announce-reservation", commands: [announcement] };
  if (reserved?.callId !== call.id || reserved.serial !== call.reservation?.serial)
    return { stage: "reserve", call, authorization };
  return { stage: "start", commands, call, input };
}

/** What this request sealed itself needs no loading and no checking. */
function inputAtHand(call: Call, { proposal }: CallRequest, { input }: Evidence): string | undefined {
  if (call.digest === proposal?.digest && call.input.hash === proposal.payload.hash) return proposal.payload.line;
  return call.digest === input?.digest ? input.line : undefined;
}

/** A retry that has to wait leaves the attempt before it unknown, which the caller must hear first. */
export function lastWord(
  outcome: BareOutcome,
  state: RunState,
  request: CallRequest,
  { failure }: Evidence,
  view: Viewpoint,
): BareOutcome {
  if (outcome.status !== "in-progress") {
    return outcome.status === "blocked" && failure ? { ...outcome, error: failure.error } : outcome;
  }
  const call = findCall(state, request.toolCallId);
  const blockedBy = call && !isLive(call, view) ? unknownAttempts(call, view) : [];
  return blockedBy.length > 0 ? { status: "blocked", blockedBy, ...(failure && { error: failure.error }) } : outcome;
}

export const LEASE_RAN_LOW =
  "The tool was not invoked, because its lease ran low first. Check the store's latency or raise leaseMs, and ask again.";
const UNCHECKED = "Its caller's own checks have not passed. Have the agent carry on.";
const UNCHECKED_EDIT = "The arguments were edited, and the caller's checks have not seen them.";
const NEWER_TOOL = "It is for a newer version of its tool. Recover it with that one, or have the agent ask again.";
