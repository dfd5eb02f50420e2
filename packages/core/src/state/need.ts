import { isWrite } from "../format/effect-class.ts";
import type { AttemptRef, CallRef } from "../ports/outcome.ts";
import {
  approvalExpiry,
  awaitsChecks,
  type Call,
  hasAutomaticAttemptsLeft,
  isInDoubt,
  isUnstarted,
  phaseOf,
  settlesAt,
} from "./call.ts";
import { isDatedAhead, isLive, unknownAttempts, type Viewpoint } from "./liveness.ts";

/** Why a call does not go on by itself. Times are in epoch milliseconds. Later releases may add kinds. */
export type Need = { since: number } & (
  | {
      kind: "unknown";
      attempt: number;
      /** When a lookup that finds nothing begins to count. */
      settlesAt: number;
      /** Its result arrived after it was found not applied. */
      disputed: boolean;
      /** It was cancelled or denied meanwhile, so it will not start again even if it was not applied. */
      retryForbidden: boolean;
    }
  /** Its worker's clock was far ahead, so its lease will look alive for long, whether or not the worker is. */
  | { kind: "clock-ahead"; attempt: number; settlesAt: number }
  | { kind: "approval"; expiresAt: number }
  /** Its request expired, approved or not, so the action did not happen. */
  | { kind: "expired"; approvedBy?: string }
  /** Approved, or found not applied, and no worker has started it. With `undoRequest`, it is its undo that waits. */
  | { kind: "unstarted"; expiresAt?: number; awaitsChecks?: true; undoRequest?: string }
  /** Found not applied after its last automatic attempt. */
  | { kind: "out-of-attempts" }
  /** An undo request ended here, so this call and those before it still stand. */
  | { kind: "undo-stopped"; undoRequest: string }
  /** Another call holds its business key. `blockedBy` is empty once that one's outcome is known. */
  | { kind: "key-held"; holder: CallRef; blockedBy: AttemptRef[] }
);

/** What a call needs, as far as its own run can tell. */
export function needOf(call: Call, view: Viewpoint): Need | undefined {
  const ahead = call.attempts.findLast((attempt) => isDatedAhead(attempt, view));
  // A write's attempt holds its run up, even if an earlier attempt's result has come since.
  if (ahead && isWrite(call.effect)) {
    // An answer is taken for the latest attempt in doubt, and covers those before it.
    const { number } = call.attempts.findLast(isInDoubt) ?? ahead;
    return { kind: "clock-ahead", since: view.now, attempt: number, settlesAt: settlesAt(ahead) };
  }
  if (isLive(call, view)) return undefined;
  const doubt = call.attempts[(unknownAttempts(call, view)[0]?.attempt ?? 0) - 1];
  if (doubt) {
    const { number: attempt, endedAt, expiresAt, status } = doubt;
    const disputed = status === "disputed";
    return {
      kind: "unknown",
      since: endedAt ?? expiresAt,
      attempt,
      settlesAt: settlesAt(doubt),
      disputed,
      retryForbidden: call.ending !== undefined,
    };
  }

  const { approval, stoppedUndo } = call;
  if (stoppedUndo) return { kind: "undo-stopped", since: stoppedUndo.at, undoRequest: stoppedUndo.request };
  const expiresAt = approvalExpiry(call);
  if (call.expiredUnseen || (isUnstarted(call) && view.now >= expiresAt)) {
    return { kind: "expired", since: expiresAt, ...(approval?.answer && { approvedBy: approval.answer.actor }) };
  }
  if (approval && phaseOf(call) === "awaiting-approval")
    return { kind: "approval", since: approval.requestedAt, expiresAt };
  if (!call.queued || !isUnstarted(call)) return undefined;
  const since = call.attempts.at(-1)?.endedAt ?? approval?.requestedAt ?? call.sealedAt;
  if (!hasAutomaticAttemptsLeft(call)) return { kind: "out-of-attempts", since };
  return {
    kind: "unstarted",
    since,
    ...(approval && { expiresAt }),
    ...(awaitsChecks(call) && { awaitsChecks: true }),
  };
}

/** A need in words: why the call has stopped, and what a person can do. */
export function adviceOn(need: Need): { reason: string; nextStep: string } {
  const advice = (reason: string, nextStep: string) => ({ reason, nextStep });
  switch (need.kind) {
    case "unknown":
      return need.disputed
        ? advice(
            "It was applied after being found not applied.",
            "Undo any duplicate at the provider, and resolve it as applied.",
          )
        : advice("Nobody knows whether it had its effect.", "Look it up at the provider, and resolve it.");
    case "clock-ahead":
      return advice(
        "Its worker's clock was far ahead, so nobody can tell whether it still runs.",
        "Check that the worker has ended, look the call up at the provider, and resolve it as applied or abandoned.",
      );
    case "approval":
      return advice("Policy asks for approval.", "Review it, and approve or deny it.");
    case "expired":
      return advice(
        need.approvedBy ? "It was approved, but expired before a worker started it." : "It expired with no decision.",
        "Have the agent ask under a new call id, or cancel it to dismiss this.",
      );
    case "undo-stopped":
      return advice(
        "An undo stopped at it, so it and the calls before it still stand.",
        "Ask for the undo again under a new id, or undo them by hand and cancel this call to dismiss this.",
      );
    case "unstarted":
      if (need.undoRequest !== undefined) {
        return advice(
          "It is next to be undone, and no worker has done that.",
          "Have a worker with its tool recover the run, or cancel the call to stop the undo.",
        );
      }
      if (need.awaitsChecks)
        return advice("Its agent's own checks have not passed.", "Have the agent carry on, or cancel the call.");
      return advice(
        "It may start, and no worker has started it.",
        "Have a worker resume or recover the run, or cancel the call.",
      );
    case "out-of-attempts":
      return advice(
        "It had no effect, and has used its automatic attempts.",
        "Have the agent ask for it again, or cancel it.",
      );
    case "key-held": {
      const holder = `${JSON.stringify(need.holder.toolCallId)} in the run ${JSON.stringify(need.holder.runId)}`;
      if (need.blockedBy.length === 0) {
        return advice(`It waited for ${holder}, which has ended.`, "Have the agent ask for it again, or cancel it.");
      }
      return need.blockedBy[0]?.attempt === 0
        ? advice(
            `Its business key is held by ${holder}, which the store has lost.`,
            "Restore that run, or check its effect by hand and cancel this call.",
          )
        : advice(
            `Its business key is held by ${holder}, whose outcome is unknown.`,
            "Resolve that call, and have the agent ask again.",
          );
    }
  }
}
