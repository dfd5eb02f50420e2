import { isDeepStrictEqual } from "node:util";
import { toResultJson } from "../action/result-json.ts";
import { toStrictJson } from "../action/strict-json.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import { callStatusOf } from "../trajectory/receipt.ts";
import { OutcomeError } from "./outcome-error.ts";
import { requireSealed } from "./seal-decision.ts";

/**
 * Appends the `OBSERVATION` of a call that has succeeded, from any runtime, and returns that node's hash. Repeated with
 * the same result it returns the same hash, and keeps the first `metadata`. Another result is a `conflict`.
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
