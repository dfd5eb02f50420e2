import { OncewardError } from "../errors/onceward-error.ts";
import type { Command } from "../format/node.ts";
import type { Payload } from "../format/payload.ts";
import { type Jsonified, toResultJson } from "../format/result-json.ts";
import { assertWhole } from "../rules/decide.ts";
import { BOOLEAN, checkId, checkOptions, IDS, required } from "../runtime/option-checks.ts";
import type { Run } from "../runtime/run.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { lookUp } from "../state/persistent-map.ts";
import type { RunState } from "../state/run.ts";

/**
 * Records what `produce` returns, such as a model's reply, once for this run and key. A restarted run gets it back
 * without `produce` being called. Of two that race, both get the first one recorded. A throw records nothing.
 *
 * @example
 * const reply = await recordStep(run, "turn-1", () => model.complete(messages));
 */
export async function recordStep<Value>(
  trajectory: Trajectory,
  key: string,
  produce: () => Value,
): Promise<Jsonified<Awaited<Value>>> {
  const run = runOf(trajectory);
  checkId("step key", key, run.engine.limits);
  if (typeof produce !== "function") {
    throw new OncewardError("invalid-request", "Pass recordStep a function that makes the value.");
  }
  let payload = await run.transact(({ state }) => stepIn(state, run, key));
  if (!payload) {
    const own = await storeStep(run, key, await produce());
    payload = await run.transact((draft) => (draft.apply(own.command) ? undefined : stepIn(draft.state, run, key)));
    if (!payload) return own.value as Jsonified<Awaited<Value>>;
  }
  return (await run.load(payload)).result as Jsonified<Awaited<Value>>;
}

/**
 * The values of these steps, with `undefined` where there is none, from one read of the run. With `cached` the run is
 * not read, so a step that another worker has just recorded may be missing.
 *
 * @example
 * const [reply] = await readSteps(run, ["turn-1"]);
 */
export async function readSteps(
  trajectory: Trajectory,
  keys: readonly string[],
  options: { cached?: boolean } = {},
): Promise<unknown[]> {
  const run = runOf(trajectory);
  checkOptions("readSteps", { keys, ...options }, { keys: required(IDS), cached: BOOLEAN }, "invalid-request");
  const state = options?.cached ? run.lastKnown : await run.transact((draft) => draft.state);
  assertWhole(state, run.runId);
  return Promise.all(keys.map(async (key) => (await run.load(stepIn(state, run, key))).result));
}

/**
 * Records several steps in one append. If any of their keys is taken, it records none and answers false.
 *
 * @example
 * const isFirst = await recordSteps(run, [["turn-1", reply]]);
 */
export async function recordSteps(
  trajectory: Trajectory,
  entries: readonly (readonly [key: string, value: unknown])[],
): Promise<boolean> {
  const run = runOf(trajectory);
  if (!Array.isArray(entries) || !entries.every(Array.isArray)) {
    throw new OncewardError("invalid-request", "Pass recordSteps a list of [key, value].");
  }
  for (const [key] of entries) checkId("step key", key, run.engine.limits);
  const steps = await Promise.all(entries.map(([key, value]) => storeStep(run, key, value)));
  return run.transact((draft) => {
    if (steps.some(({ command }) => stepIn(draft.state, run, command.step))) return false;
    for (const { command } of steps) draft.apply(command);
    return true;
  });
}

function stepIn(state: RunState, { runId }: Run, key: string): Payload | undefined {
  assertWhole(state, runId);
  return lookUp(state.steps, key);
}

async function storeStep(
  run: Run,
  step: string,
  given: unknown,
): Promise<{ value: unknown; command: Command<"STEP"> }> {
  const { value, text, problem } = toResultJson(given, run.engine.limits.resultBytes);
  if (!problem)
    return { value, command: { kind: "STEP", step, payload: await run.store(run.payload({ result: text })) } };
  throw new OncewardError(
    "invalid-request",
    `The step ${JSON.stringify(step)} cannot be recorded, as ${problem}. Return less, as plain data.`,
  );
}
