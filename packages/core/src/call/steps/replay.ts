import type { ToolFailure } from "../../format/payload.ts";
import type { BareOutcome } from "../../ports/outcome.ts";
import type { CallRequest, Evidence } from "../../rules/call-request.ts";
import type { Run } from "../../runtime/run.ts";
import { type Call, isUndone, phaseOf } from "../../state/call.ts";

/** The outcome of a finished call, for a request that did not get its result from the tool. */
export async function replay(
  run: Run,
  { toolCallId }: CallRequest,
  { failure }: Evidence,
  call: Call,
): Promise<BareOutcome> {
  if (call.undo?.status === "abandoned" && call.id !== toolCallId) return { status: "abandoned" };
  if (call.result) {
    const { payload, holder } = call.result;
    const duplicateOf = holder ?? (call.id === toolCallId ? undefined : { runId: run.runId, toolCallId: call.id });
    const { result, gaps, editedArgs = (await run.load(call.edit && call.input)).args } = await run.load(payload);
    return {
      status: "succeeded",
      result,
      replayed: true,
      ...(duplicateOf && { duplicateOf: { ...duplicateOf } }),
      ...(gaps && { resultGaps: gaps }),
      ...(editedArgs !== undefined && { editedArgs }),
      ...(isUndone(call) && { undone: true }),
      ...(!payload && { resultOmitted: true }),
    };
  }
  const { ending } = call;
  if (!ending || phaseOf(call) === "abandoned") return { status: "abandoned" };
  if (ending.kind === "FAILURE" && failure) return { status: "failed", error: failure.error };
  const { reason, error } = await run.load(ending.payload);
  const because = reason === undefined ? "." : `: ${reason}`;
  switch (ending.kind) {
    case "FAILURE":
      return { status: "failed", error: error as ToolFailure };
    case "POLICY_DECISION":
      return { status: "denied", reason: reason ?? "Denied by policy.", retryable: false };
    case "EDIT_REFUSED":
      return error ? { status: "failed", error } : { status: "conflict", reason: reason as string };
    case "APPROVAL":
    case "SIGNATURE":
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
