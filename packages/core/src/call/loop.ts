import { isOncewardError, OncewardError } from "../errors/onceward-error.ts";
import { failureOf } from "../format/payload.ts";
import type { BareOutcome, Outcome } from "../ports/outcome.ts";
import { type CallRequest, type Evidence, firstEvidence, type Learned } from "../rules/call-request.ts";
import { lastWord, nextStep, type Step } from "../rules/next-step.ts";
import type { Run } from "../runtime/run.ts";
import type { Ticket } from "../runtime/tickets.ts";
import { authorize, vetCaller } from "./steps/authorize.ts";
import { checkEdit } from "./steps/check-edit.ts";
import { claimKey } from "./steps/claim-key.ts";
import { enterGate } from "./steps/enter-gate.ts";
import { invoke } from "./steps/invoke.ts";
import { approvalRequestOf, loadInput } from "./steps/load-input.ts";
import { reconcileBlocker } from "./steps/reconcile.ts";
import { replay } from "./steps/replay.ts";
import { releaseBudgets, reserve } from "./steps/reserve.ts";
import { disownStart, start } from "./steps/start.ts";
import { backOff, wait } from "./steps/wait.ts";
import { traced } from "./trace.ts";

export const DEFAULT_WAIT_MS = 30_000;

// Between two waits, which `waitMs` bounds.
const MAX_STEPS = 100;
const OUTRUN: BareOutcome = { status: "in-progress", reason: "Other workers kept changing this call. Ask again." };

/** Does what `nextStep` says until it says to answer. Once the tool has run, it never throws. */
export function handleCall(run: Run, request: CallRequest): Promise<Outcome> {
  return traced(run, request, () => takeSteps(run, request));
}

async function takeSteps(run: Run, request: CallRequest): Promise<Outcome> {
  let evidence = firstEvidence(request, run.now());
  const outcomeOf = (outcome: BareOutcome): Outcome =>
    Object.assign({}, lastWord(outcome, run.lastKnown, request, evidence, run.view()), {
      toolCallId: request.toolCallId,
    });

  run.engine.callsUnderWay++;
  try {
    for (let stepsLeft = MAX_STEPS; stepsLeft > 0; stepsLeft--) {
      let step = nextStep(run.lastKnown, request, evidence, run.view());
      if ("commands" in step) ({ step, evidence } = await record(run, request, evidence));
      if (step.stage === "answer") return outcomeOf(step.outcome);
      if (step.stage === "wait") stepsLeft = MAX_STEPS;
      evidence = { ...evidence, read: "earlier", ...(await perform(step, run, request, evidence)) };
    }
    return outcomeOf(evidence.outcome ?? OUTRUN);
  } catch (error) {
    if (evidence.failure) return outcomeOf({ status: "blocked", blockedBy: [evidence.failure.attempt] });
    if (!isOncewardError(error, "invalid-arguments")) throw error;
    return outcomeOf({ status: "failed", error: failureOf("invalid-arguments", error) });
  } finally {
    if (evidence.gate) await evidence.gate.release();
    run.engine.callsUnderWay--;
  }
}

type Action = Exclude<Step, { commands: unknown }>;

/**
 * Takes every step that only adds nodes, in one transaction, and returns the first step that does something else.
 * If another writer wins the position, the same steps are chosen again from what that one wrote.
 */
async function record(run: Run, request: CallRequest, known: Evidence): Promise<{ step: Action; evidence: Evidence }> {
  const { tickets } = run.engine;
  let ticket: Ticket | undefined;
  try {
    const next = await run.transact((draft) => {
      let evidence: Evidence = { ...known, read: "just-now" };
      for (let stepsLeft = MAX_STEPS; stepsLeft > 0; stepsLeft--) {
        const step = nextStep(draft.state, request, evidence, draft.view);
        if (!("commands" in step)) return { step, evidence };
        for (const command of step.commands) draft.apply(command);
        if (step.learned) evidence = { ...evidence, ...step.learned };
        if (step.stage !== "start") continue;
        ticket ??= tickets.issue(run.tenant, run.runId);
        evidence = { ...evidence, start: start(run, draft, request, step, ticket) };
      }
      throw new OncewardError("limit-exceeded", "This call took too many steps. Inspect its run, and ask again.");
    });
    if (ticket && next.step.stage !== "invoke") tickets.close(ticket);
    return next;
  } catch (error) {
    if (ticket) disownStart(run, ticket);
    throw error;
  }
}

function perform(
  step: Exclude<Action, { stage: "answer" }>,
  run: Run,
  request: CallRequest,
  evidence: Evidence,
): Promise<Learned> {
  switch (step.stage) {
    case "store-input":
      return run.store(step.payload).then((storedInput) => ({ storedInput }));
    case "vet-caller":
      return vetCaller(run, request, step.call);
    case "release-budgets":
      return releaseBudgets(run, step.call).then(() => ({ read: "just-now", released: step.call.reservation?.serial }));
    case "replay":
      return replay(run, request, evidence, step.call).then((outcome) => ({ outcome }));
    case "reconcile":
      return reconcileBlocker(run, request, evidence, step.call);
    case "wait":
      return wait(run, request, evidence);
    case "back-off":
      return backOff(run, request, step.call);
    case "load-input":
      return loadInput(run, step.call).then((line) => ({ input: { digest: step.call.digest, line } }));
    case "check-edit":
      return checkEdit(run, request, step.call, step.input).then((editCheck) => ({ editCheck }));
    case "authorize":
      return authorize(run, request, step.call, step.input);
    case "ask-approver":
      return approvalRequestOf(run, step.call, step.input).then((request) => ({
        outcome: { status: "awaiting-approval", request },
      }));
    case "enter-gate":
      return enterGate(run, request, evidence, step.input);
    case "look-up-key":
    case "claim-key":
      return claimKey(run, step).then((key) => ({ key, mustAskAgain: true }));
    case "reserve":
      return reserve(run, step.call, step.authorization);
    case "invoke":
      return invoke(run, request, evidence, step.start);
  }
}
