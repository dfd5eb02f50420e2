import { formatPath, type JsonLimits, toStrictJson } from "../action/strict-json.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import {
  ANYTHING,
  BOOLEAN,
  type Checks,
  checkId,
  checkOptions,
  milliseconds,
  RECORD,
  SIGNAL,
} from "../runtime/option-checks.ts";
import type { ToolFailure } from "../trajectory/payload.ts";
import { checkedTool } from "./define-tool.ts";
import type { Outcome } from "./outcome.ts";
import { failureOf } from "./outcome-of.ts";
import { applySchema, type Proposal, propose, type SealedArguments, sealArguments } from "./proposal.ts";
import type { Tool } from "./tool.ts";
import { DEFAULT_WAIT_MS, newProgress, type Visit } from "./visit.ts";

/** The options of one `callTool`. */
export interface CallOptions {
  /** The model's id for the call. The same id again gets the same outcome. Default: a random one. */
  toolCallId?: string;
  /** Before the start, aborting cancels the call. After it, a write's outcome becomes unknown. */
  signal?: AbortSignal;
  /** Plain JSON for policy, with no dates, which is stored with the call. */
  facts?: Record<string, unknown>;
  /** How long to wait for another worker's write or for the gate. Default 30 s. */
  waitMs?: number;
  /** Runs a write again although the run has its twin. Needs a `toolCallId`, and never overrides a `key`. */
  repeat?: boolean;
}

const CHECKS: Checks<CallOptions> = {
  toolCallId: ANYTHING,
  signal: SIGNAL,
  facts: RECORD,
  waitMs: milliseconds(0),
  repeat: BOOLEAN,
};

/** Checks, copies, seals and validates a call as it arrives, with no I/O. Arguments that have no seal end it here. */
export async function arrive(
  trajectory: Trajectory,
  tool: Tool,
  args: unknown,
  options: CallOptions,
): Promise<Visit | Outcome> {
  const run = runOf(trajectory);
  const { environment, limits } = run.engine;
  const checked = checkedTool(tool);
  checkOptions("callTool", options, CHECKS, "invalid-request");
  const { toolCallId = environment.randomUUID(), signal, waitMs = DEFAULT_WAIT_MS, repeat = false } = options;
  checkId("toolCallId", toolCallId, limits);
  if (repeat && options.toolCallId === undefined) {
    throw new OncewardError(
      "invalid-request",
      "`repeat` needs a `toolCallId`, or a retry would be one more repeat. Pass one.",
    );
  }
  const facts = options.facts && factsJson(options.facts, limits);
  const { principal } = trajectory;

  let received: SealedArguments | undefined;
  let proposal: Proposal | undefined;
  let invalid: ToolFailure | undefined;
  try {
    received = sealArguments(run, checked.name, args === undefined ? {} : args);
    const validated = checked.input ? await applySchema(run, checked.input, received) : received;
    proposal = propose(run, checked, validated, { toolCallId, principal, facts });
  } catch (error) {
    // What a stricter schema now refuses may have run already, so a call that has a seal is still looked up.
    invalid = failureOf("invalid-arguments", error);
    if (!received) return { status: "failed", error: invalid, toolCallId };
  }

  const { effect, repeatAfterMs } = checked;
  const arrival = { toolCallId, seal: received.seal, effect, repeat, repeatAfterMs };
  const progress = newProgress(run, waitMs);
  return {
    run,
    tool: checked,
    arrival,
    principal,
    facts,
    signal,
    waitMs,
    resultKind: "OBSERVATION",
    proposal,
    invalid,
    progress,
  };
}

/** A date would reach policy as text, where a comparison with a date is always false. */
function factsJson(facts: object, limits: JsonLimits): string {
  const { text, dates } = toStrictJson(facts, "facts", limits);
  if (!dates[0]) return text;
  throw new OncewardError(
    "invalid-arguments",
    `${formatPath("facts", dates[0])} is a Date, which policy would get as text. Send its getTime().`,
  );
}
