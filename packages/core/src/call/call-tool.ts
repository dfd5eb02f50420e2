import { OncewardError } from "../errors/onceward-error.ts";
import { sealOf } from "../format/digest.ts";
import { failureOf, type ToolFailure } from "../format/payload.ts";
import type { Jsonified } from "../format/result-json.ts";
import { formatPath, type JsonLimits, toStrictJson } from "../format/strict-json.ts";
import type { ApprovalRequest } from "../ports/approval.ts";
import type { Outcome } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import type { CallRequest, Proposal } from "../rules/call-request.ts";
import { retryWindowOf } from "../rules/start.ts";
import {
  ANYTHING,
  BOOLEAN,
  type Checks,
  checkId,
  checkOptions,
  IDS,
  milliseconds,
  RECORD,
  SIGNAL,
  TEXT,
} from "../runtime/option-checks.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { checkedTool } from "./define-tool.ts";
import { DEFAULT_WAIT_MS, handleCall } from "./loop.ts";
import { applySchema, propose, type SealedArguments, sealArguments } from "./proposal.ts";
import { traced } from "./trace.ts";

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
  /** The calls whose results the caller has seen. One of them that succeeded is no twin of this. Needs a `toolCallId`. */
  seen?: readonly string[];
  /** Starts beside another runtime's running write. Only for a caller that knows it is not that runtime's restart. */
  alongside?: boolean;
  /** For an edited call of a tool with `callerChecks`: the digest whose arguments those checks have passed. */
  checkedDigest?: string;
}

const CHECKS: Checks<CallOptions> = {
  toolCallId: ANYTHING,
  signal: SIGNAL,
  facts: RECORD,
  waitMs: milliseconds(0),
  repeat: BOOLEAN,
  seen: IDS,
  alongside: BOOLEAN,
  checkedDigest: TEXT,
};

/**
 * Seals, authorizes, runs and records one call, or answers from the record. Every ending is an {@link Outcome}: it
 * throws only for misuse, or for a journal that is unreachable or corrupt before the tool starts.
 *
 * @example
 * const outcome = await callTool(run, refund, { orderId: "A-17", cents: 500 }, { toolCallId: "call_1" });
 * if (outcome.status === "succeeded") console.log(outcome.result);
 */
export function callTool<Args, Result, Input>(
  trajectory: Trajectory,
  tool: Tool<Args, Result, Input>,
  args: NoInfer<Input>,
  options: CallOptions = {},
): Promise<Outcome<Jsonified<Awaited<Result>>>> {
  return submit("callTool", trajectory, tool as Tool, args, options) as Promise<Outcome<Jsonified<Awaited<Result>>>>;
}

/**
 * For a framework that asks whether a call must pause before it runs the tool. Takes the call as far as `callTool`
 * would, short of the gate and the start, and returns its request if it awaits approval. No request is no permission:
 * `callTool` with the same id decides again.
 *
 * @example
 * const needsApproval = async (args, toolCallId) => Boolean(await requestApproval(run, refund, args, { toolCallId }));
 */
export async function requestApproval<Args, Result, Input>(
  trajectory: Trajectory,
  tool: Tool<Args, Result, Input>,
  args: NoInfer<Input>,
  options: Pick<CallOptions, "facts" | "repeat" | "seen"> & { toolCallId: string },
): Promise<ApprovalRequest | undefined> {
  const outcome = await submit("requestApproval", trajectory, tool as Tool, args, { ...options, waitMs: 0 });
  return outcome.status === "awaiting-approval" ? outcome.request : undefined;
}

/** Checks, copies, seals and validates a call with no I/O, and hands it to the loop. */
async function submit(
  origin: CallRequest["origin"],
  trajectory: Trajectory,
  definition: Tool,
  args: unknown,
  options: CallOptions,
): Promise<Outcome> {
  const run = runOf(trajectory);
  const { environment, limits } = run.engine;
  const tool = checkedTool(definition);
  checkOptions("callTool", options, CHECKS, "invalid-request");
  const {
    toolCallId = environment.randomUUID(),
    signal,
    waitMs = DEFAULT_WAIT_MS,
    repeat,
    alongside,
    checkedDigest,
  } = options;
  checkId("toolCallId", toolCallId, limits);
  if ((repeat || options.seen) && options.toolCallId === undefined) {
    throw new OncewardError(
      "invalid-request",
      `\`${repeat ? "repeat" : "seen"}\` needs a \`toolCallId\`, or a retry would be one more repeat. Pass one.`,
    );
  }
  const facts = options.facts && factsJson(options.facts, limits);
  const { principal } = trajectory;

  let received: SealedArguments | undefined;
  let proposal: Proposal | undefined;
  let invalid: ToolFailure | undefined;
  let outputSeal: string | undefined;
  try {
    received = sealArguments(run, tool.name, args === undefined ? {} : args);
    const validated = tool.input ? await applySchema(run, tool.input, received) : received;
    if (validated.canonical !== received.canonical) outputSeal = sealOf(tool.name, validated.canonical);
    proposal = propose(run, tool, validated, { toolCallId, principal, facts });
  } catch (error) {
    // What a stricter schema now refuses may have run already, so a call that has a seal is still looked up.
    invalid = failureOf("invalid-arguments", error);
    const refusal: Outcome = { status: "failed", error: invalid, toolCallId };
    if (!received) return traced(run, { origin, tool, toolCallId }, async () => refusal);
  }
  const { seal } = received;
  const retryWindow = retryWindowOf(tool, run.engine);
  return await handleCall(run, {
    origin,
    tool,
    toolCallId,
    seal,
    outputSeal,
    principal,
    waitMs,
    repeat,
    seen: options.seen?.slice(),
    alongside,
    checkedDigest,
    facts,
    signal,
    proposal,
    invalid,
    retryWindow,
  });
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
