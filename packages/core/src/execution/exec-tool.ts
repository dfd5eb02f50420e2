import { isDeepStrictEqual } from "node:util";
import type { Jsonified } from "../action/result-json.ts";
import { type JsonLimits, toStrictJson } from "../action/strict-json.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import { argumentOrder, type Input, inputOf, loadAction } from "./action.ts";
import { defineTool } from "./define-tool.ts";
import { OutcomeError } from "./outcome-error.ts";
import { runVisit } from "./run-visit.ts";
import { requireSealed } from "./seal-decision.ts";
import type { ToolContext } from "./tool.ts";
import { DEFAULT_WAIT_MS, revisit } from "./visit.ts";

/**
 * Runs a sealed call under every guarantee, and returns the tool's result, also on a replay. The tool's own throw is
 * rethrown; any other outcome is thrown as an {@link OutcomeError}. A replay of a success whose result was not
 * stored, as after an operator's "applied" with no `result`, returns `undefined`.
 *
 * `args` must be the sealed ones: the `args` object, or its values in the order of the first seal. Given none, the tool
 * gets `(sealedArgs, context)`, and only then can an idempotency proof let it be retried.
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
  const spread = spreadFor(given, inputOf(await loadAction(run, call)), run.engine.limits);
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
  const visit = revisit(run, defined, call, {
    principal: trajectory.principal,
    waitMs: DEFAULT_WAIT_MS,
    resultKind: "RESULT",
  });
  const outcome = await runVisit({ ...visit, hidesKey: given.length > 0 });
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
