import { OncewardError } from "../errors/onceward-error.ts";
import { type Jsonified, toResultJson } from "../format/result-json.ts";
import { assertWhole } from "../rules/decide.ts";
import { checkId } from "../runtime/option-checks.ts";
import type { RunDraft } from "../runtime/run.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { lookUp } from "../state/persistent-map.ts";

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
  const { limits } = run.engine;
  checkId("step key", key, limits);
  if (typeof produce !== "function")
    throw new OncewardError("invalid-request", "Pass recordStep a function that makes the value.");

  function recorded({ state }: RunDraft) {
    assertWhole(state, run.runId);
    return lookUp(state.steps, key);
  }

  let payload = await run.transact(recorded);
  if (!payload) {
    const { value, text, problem } = toResultJson(await produce(), limits.resultBytes);
    if (problem)
      throw new OncewardError(
        "invalid-request",
        `The step ${JSON.stringify(key)} cannot be recorded, as ${problem}. Return less, as plain data.`,
      );
    const own = await run.store(run.payload({ result: text }));
    payload = await run.transact((draft) =>
      draft.apply({ kind: "STEP", step: key, payload: own }) ? undefined : recorded(draft),
    );
    if (!payload) return value as Jsonified<Awaited<Value>>;
  }
  return (await run.load(payload)).result as Jsonified<Awaited<Value>>;
}
