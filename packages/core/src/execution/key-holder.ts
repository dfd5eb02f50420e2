import { Run } from "../runtime/run.ts";
import { type Call, endedWithNoEffect, isUnstarted, phaseOf } from "../trajectory/call.ts";
import type { KeyClaim } from "../trajectory/key-state.ts";
import { type AttemptRef, isLive, unknownAttempts } from "../trajectory/liveness.ts";
import { noteJson, type PayloadContent } from "../trajectory/payload.ts";
import { findCall } from "../trajectory/run-state.ts";

/** What has become of the call that holds a business key. */
export type Holder =
  | { is: "no-effect" | "unstarted" | "running" | "abandoned" | "missing" }
  | { is: "unknown"; blockedBy: AttemptRef[] }
  /** `load` is missing when the result is no longer there. */
  | { is: "succeeded"; load?: () => Promise<PayloadContent> };

/** Asks the holder's own log. With `evict`, a holder that has sat on its claim for a lease is cancelled there. */
export function holderOf(rivalRun: Run, claim: KeyClaim, evict: boolean): Promise<Holder> | Holder {
  if (claim.outcome) return { is: claim.outcome };
  const run = new Run(rivalRun.engine, rivalRun.tenant, claim.runId);
  const reason = noteJson(
    `It did not start, and a call in the run ${JSON.stringify(rivalRun.id)} took its business key.`,
  );
  const payload = run.payload({ reason });

  return run.transact((draft): Holder => {
    const call = findCall(draft.state, claim.toolCallId);
    if (!call) return { is: "missing" };
    const isClosed = draft.state.retention !== "whole";
    if (isClosed) return { is: finalOutcomeOf(call) };
    if (endedWithNoEffect(call)) return { is: "no-effect" };
    if (isUnstarted(call)) {
      if (!evict || draft.view.now - claim.claimedAt <= run.engine.leaseMs) return { is: "unstarted" };
      draft.apply({ kind: "CANCELLATION", call: call.id, actor: "onceward", payload });
      return { is: "no-effect" };
    }
    const result = call.result?.payload;
    if (call.result) return { is: "succeeded", load: result && (() => run.load(result)) };
    if (phaseOf(call) === "abandoned") return { is: "abandoned" };
    return isLive(call, draft.view)
      ? { is: "running" }
      : { is: "unknown", blockedBy: unknownAttempts(call, draft.view) };
  });
}

/** How a call of a closed run ended. One that had not started never will. */
export function finalOutcomeOf(call: Call): NonNullable<KeyClaim["outcome"]> {
  if (call.result) return "succeeded";
  return isUnstarted(call) || endedWithNoEffect(call) ? "no-effect" : "abandoned";
}
