import { isDeepStrictEqual } from "node:util";
import { OncewardError } from "../errors/onceward-error.ts";
import { argumentOrder, type Input, parseInput } from "../format/digest.ts";
import { EffectClass } from "../format/effect-class.ts";
import { isLarge } from "../format/payload.ts";
import { type Jsonified, toResultJson } from "../format/result-json.ts";
import { type JsonLimits, toStrictJson } from "../format/strict-json.ts";
import type { ToolContext } from "../ports/tool.ts";
import { assertWhole } from "../rules/decide.ts";
import { callOfSeal, isSpent } from "../rules/identity.ts";
import { retryWindowOf } from "../rules/start.ts";
import { ANYTHING, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import type { RunDraft } from "../runtime/run.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import type { Call } from "../state/call.ts";
import { callStatusOf } from "../state/receipt.ts";
import { defineTool } from "./define-tool.ts";
import { DEFAULT_WAIT_MS, handleCall } from "./loop.ts";
import { OutcomeError } from "./outcome-error.ts";
import { propose, sealArguments } from "./proposal.ts";
import { loadInput } from "./steps/load-input.ts";

const CHECKS = { tool: required(TEXT), args: required(ANYTHING) };

/**
 * Records the decision to call a tool, and returns its seal: the hex SHA-256 of the RFC 8785 form of `decision`.
 * The same decision again names the same call, unless that one ended with no effect or is a committed read.
 *
 * **The default class, `PURE`, protects nothing**: such a call runs again after a crash. Name the class of every write.
 *
 * @example
 * const seal = await sealDecision(run, { tool: "send_email", args }, "NON_IDEMPOTENT_WRITE");
 */
export async function sealDecision(
  trajectory: Trajectory,
  decision: { tool: string; args: unknown },
  effect: EffectClass = EffectClass.PURE,
): Promise<string> {
  const run = runOf(trajectory);
  checkOptions("sealDecision", decision, CHECKS, "invalid-request");
  const tool = defineTool({ name: decision.tool, effect, execute() {} });
  const args = sealArguments(run, tool.name, decision.args);
  const toolCallId = run.engine.environment.randomUUID();
  const proposal = propose(run, tool, args, { toolCallId, principal: trajectory.principal });

  function isSealed(draft: RunDraft): boolean {
    assertWhole(draft.state, run.runId);
    const call = callOfSeal(draft.state, args.seal);
    if (!call || isSpent(call) || draft.apply({ kind: "APPROVAL_EXPIRED", call: call.id })) return false;
    if (call.effect === effect) return true;
    const reason = `This decision is sealed as ${call.effect}. Seal it with that class again.`;
    throw new OutcomeError({ status: "conflict", reason, toolCallId: call.id });
  }

  if (isLarge(proposal.payload) && (await run.transact(isSealed))) return args.seal;
  const payload = await run.store(proposal.payload);
  await run.transact((draft) => isSealed(draft) || draft.apply({ ...proposal, payload }));
  return args.seal;
}

function requireSealed({ state, view }: RunDraft, seal: string): Call {
  assertWhole(state, view.runId);
  const call = typeof seal === "string" ? callOfSeal(state, seal) : undefined;
  if (call) return call;
  throw new OncewardError(
    "unknown-call",
    `The run ${JSON.stringify(view.runId)} has no such seal. Pass what sealDecision returned for it.`,
  );
}

/**
 * Runs a sealed call under every guarantee, and returns the tool's result, also on a replay. The tool's own throw is
 * rethrown; any other outcome is thrown as an {@link OutcomeError}. A replay of a success whose result was not
 * stored, as after an operator's "applied" with no `result`, returns `undefined`.
 *
 * `args` must be the sealed ones: the `args` object, or its values in the order of the first seal. Given none, the tool
 * gets `(sealedArgs, context)`, and only then can an idempotency proof let it be retried.
 *
 * @example
 * const result = await execTool(run, seal, sendEmail, args);
 */
export function execTool<Args, Result>(
  trajectory: Trajectory,
  seal: string,
  tool: (args: Args, context: ToolContext) => Result,
): Promise<Jsonified<Awaited<Result>>>;
export function execTool<Args extends unknown[], Result>(
  trajectory: Trajectory,
  seal: string,
  tool: (...args: Args) => Result,
  ...args: Args
): Promise<Jsonified<Awaited<Result>>>;
export async function execTool(
  trajectory: Trajectory,
  seal: string,
  tool: (...args: never[]) => unknown,
  ...given: unknown[]
): Promise<unknown> {
  const run = runOf(trajectory);
  if (typeof tool !== "function") throw new OncewardError("invalid-request", "Pass execTool the function to run.");
  const call = await run.transact((draft) => requireSealed(draft, seal));
  const spread = spreadFor(given, parseInput(await loadInput(run, call)), run.engine.limits);
  if (!spread) {
    const reason =
      "These are not the sealed arguments. Pass the sealed `args`, or its values in their order, or nothing.";
    throw new OutcomeError({ status: "conflict", reason, toolCallId: call.id });
  }

  const { tool: name, version, effect } = call;
  const defined = defineTool({
    name,
    version,
    effect,
    execute: (args, context) => Reflect.apply(tool, undefined, spread(args, context)),
  });
  const outcome = await handleCall(run, {
    origin: "execTool",
    tool: defined,
    toolCallId: call.id,
    seal: call.seal,
    principal: trajectory.principal,
    waitMs: DEFAULT_WAIT_MS,
    // Given its own arguments, the tool is not shown its `idempotencyKey`, so no proof can cover a retry.
    retryWindow: given.length > 0 ? undefined : retryWindowOf(defined, run.engine),
  });
  if (outcome.status === "succeeded") return outcome.result;
  if ("error" in outcome && outcome.error && "cause" in outcome.error) throw outcome.error.cause;
  throw new OutcomeError(outcome);
}

type Spread = (args: unknown, context: ToolContext) => unknown[];

/** How to hand the stored arguments to the tool in the shape that its caller gave them, if they are the same. */
function spreadFor(given: unknown[], input: Input, limits: JsonLimits): Spread | undefined {
  if (given.length === 0) return (args, context) => [args, context];
  const values = given.map((value) => (value === undefined ? value : toStrictJson(value, "args", limits).value));
  if (isDeepStrictEqual(values, [input.args])) return (args) => [args];

  const order = argumentOrder(input);
  const valuesOf = (args: unknown) =>
    Array.isArray(args) ? args : order.map((name) => Object.getOwnPropertyDescriptor(args, name)?.value);
  return isDeepStrictEqual(trimmed(values), trimmed(valuesOf(input.args))) ? valuesOf : undefined;
}

const trimmed = (values: unknown[]) => values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);

/**
 * Appends the `OBSERVATION` of a call that has succeeded, from any runtime, and returns that node's hash. Repeated with
 * the same result it returns the same hash, and keeps the first `metadata`. Another result is a `conflict`.
 *
 * @example
 * const head = await commitStep(run, seal, result);
 */
export async function commitStep(
  trajectory: Trajectory,
  seal: string,
  result: unknown,
  metadata?: Record<string, unknown>,
): Promise<string> {
  const run = runOf(trajectory);
  const { limits } = run.engine;
  const { value } = toResultJson(result, limits.resultBytes);
  const notes = metadata === undefined ? undefined : toStrictJson(metadata, "metadata", limits).text;

  const call = await run.transact((draft) => {
    const sealed = requireSealed(draft, seal);
    if (sealed.result) return sealed;
    const status = callStatusOf(sealed, draft.view);
    throw new OncewardError(
      "not-succeeded",
      `This call is ${status}, so it has nothing to commit. Commit what execTool returns.`,
    );
  });
  const recorded = call.result?.payload;
  if (recorded && !isDeepStrictEqual((await run.load(recorded)).result, value)) {
    const reason = "This is not the result that the tool returned. Commit what execTool returns.";
    throw new OutcomeError({ status: "conflict", reason, toolCallId: call.id });
  }
  if (call.observation) return call.observation;

  const payload = notes === undefined ? undefined : await run.store(run.payload({ metadata: notes }));
  return run.transact((draft) => {
    draft.apply({ kind: "OBSERVATION", call: call.id, payload });
    return draft.call(call.id).observation as string;
  });
}
