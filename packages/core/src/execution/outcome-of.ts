import { messageOf } from "../errors/message-of.ts";
import type { Run } from "../runtime/run.ts";
import { type Call, type Ending, phaseOf } from "../trajectory/call.ts";
import { clipNote, type ToolFailure } from "../trajectory/payload.ts";
import type { BareOutcome } from "./outcome.ts";
import type { Visit } from "./visit.ts";

/** The outcome of a finished call, for a visit that did not get its result from the tool. */
export async function outcomeOf({ run, arrival, progress }: Visit, call: Call): Promise<BareOutcome> {
  if (call.result) {
    const { payload, holder } = call.result;
    const twin = call.id === arrival.toolCallId ? undefined : { runId: run.id, toolCallId: call.id };
    const content = payload && (await run.load(payload));
    return {
      status: "succeeded",
      result: content?.result,
      replayed: true,
      ...((holder || twin) && { duplicateOf: holder ? { ...holder } : twin }),
      ...(content?.gaps && { resultGaps: content.gaps }),
      ...(!payload && { resultOmitted: true }),
    };
  }
  if (!call.ending || phaseOf(call) === "abandoned") return { status: "abandoned" };
  if (call.ending.kind === "FAILURE" && progress.lastFailure)
    return { status: "failed", error: progress.lastFailure.error };
  return outcomeOfEnding(run, call.ending);
}

export async function outcomeOfEnding(run: Run, ending: Ending): Promise<BareOutcome> {
  const { reason, error } = ending.payload ? await run.load(ending.payload) : { reason: undefined, error: undefined };
  const because = reason === undefined ? "." : `: ${reason}`;
  switch (ending.kind) {
    case "FAILURE":
      return { status: "failed", error: error as ToolFailure };
    case "POLICY_DECISION":
      return { status: "denied", reason: reason ?? "Denied by policy.", retryable: false };
    case "APPROVAL":
      return { status: "denied", reason: `Denied by ${ending.actor}${because}`, retryable: false };
    case "APPROVAL_EXPIRED":
      return {
        status: "denied",
        reason: "The approval expired before the call started. Ask under a new call id.",
        retryable: false,
      };
    case "CANCELLATION":
      return { status: "cancelled", reason: `Cancelled by ${ending.actor}${because}` };
    case "KEY_ABANDONED":
      return { status: "abandoned" };
    case "KEY_CONFLICT": {
      const holder = `${JSON.stringify(ending.holderCall)} in the run ${JSON.stringify(ending.holderRun)}`;
      return {
        status: "conflict",
        reason: `This business key is bound to the other arguments of ${holder}. Check that call, and give a new action a new key.`,
      };
    }
  }
}

/** What was thrown stays reachable as `cause`, but out of the failure's JSON. */
export function failureOf(code: ToolFailure["code"], thrown: unknown): ToolFailure {
  return Object.defineProperty({ code, message: clipNote(messageOf(thrown)) }, "cause", { value: thrown });
}
