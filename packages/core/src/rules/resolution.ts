import { OncewardError } from "../errors/onceward-error.ts";
import { isWrite } from "../format/effect-class.ts";
import type { Command } from "../format/node.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import { type Attempt, type Call, hasAutomaticAttemptsLeft, isInDoubt, isUnstarted, settlesAt } from "../state/call.ts";
import { isDatedAhead, isHeldHere, livenessOf, type Viewpoint } from "../state/liveness.ts";
import { findCall, type RunState } from "../state/run.ts";
import type { CallRequest } from "./call-request.ts";

/** Whether a reconciler's or an operator's answer is news. Throws if it cannot be believed. */
export function admitsResolution(call: Call, answer: Command<"RESOLUTION">, view: Viewpoint): boolean {
  const name = `Attempt ${answer.attempt} of ${JSON.stringify(call.id)}`;
  const attempt = call.attempts[answer.attempt - 1];
  if (!attempt) throw new OncewardError("unknown-call", `${name} does not exist. Take the attempt from \`blockedBy\`.`);
  const notInDoubt = (why: string) => new OncewardError("not-in-doubt", `${name} ${why}. Inspect the run again.`);
  if (!isWrite(call.effect)) throw notInDoubt("is a read, which needs no answer");

  if (attempt.status === "disputed") {
    if (answer.status !== "not-applied") return true;
    throw new OncewardError("not-in-doubt", `${name} returned a result, so it was applied. Answer "applied".`);
  }

  // A retry that provably did nothing must not make an earlier doubt impossible to resolve.
  const later = call.attempts.slice(attempt.number);
  // The action happened twice, which the record must show.
  if (
    answer.status === "applied" &&
    attempt.status === "not-applied" &&
    later.some(({ status }) => status === "applied")
  )
    return true;
  if (answer.status === "applied" && attempt.status === "applied") return false;
  if (isInDoubt(attempt) ? later.some(mayHaveApplied) : later.length > 0) {
    throw new OncewardError(
      "stale-attempt",
      `${name} was followed by attempt ${call.attempts.length}, which this answer may not cover. Look again, and answer for that one.`,
    );
  }
  if (attempt.status === answer.status) return false;

  if (answer.status === "applied") {
    if (attempt.status === "not-started") throw notInDoubt("never ran its tool");
    return true;
  }
  if (!isInDoubt(attempt)) throw notInDoubt(`is already ${attempt.status}`);

  if (answer.status === "abandoned" && livenessOf(attempt, view) !== "unknown" && !isDatedAhead(attempt, view)) {
    throw new OncewardError("too-early", `${name} is still running. Cancel it, or wait until it ends.`);
  }
  // An attempt that is fenced off can no longer commit, however recent it is.
  if (answer.final && attempt.isTransactional) return true;
  if (answer.final) {
    throw new OncewardError(
      "stale-attempt",
      `${name} started before its tool was transactional, so it left no proof. Look the effect up, and resolve it by hand.`,
    );
  }
  if (answer.status === "not-applied" && isHeldHere(attempt, view)) {
    throw new OncewardError(
      "too-early",
      `${name} is still running in this process. Look it up again once it has ended.`,
    );
  }
  if (answer.status === "not-applied" && !(answer.lookedUpAt >= settlesAt(attempt))) {
    const from = new Date(settlesAt(attempt)).toISOString();
    throw new OncewardError(
      "too-early",
      `${name} may still reach its provider. Look it up again at or after ${from}, and then answer "not-applied".`,
    );
  }
  return true;
}

function mayHaveApplied({ status }: Attempt): boolean {
  return status !== "not-applied" && status !== "not-started";
}

/** A blocking call of this transactional tool that the request has not yet looked up. */
export function callToReconcile(
  state: RunState,
  { tool }: CallRequest,
  blockedBy: AttemptRef[],
  done: readonly AttemptRef[],
): Call | undefined {
  if (!tool.transactional) return undefined;
  return blockedBy
    .filter(
      ({ toolCallId, attempt }) => !done.some((each) => each.toolCallId === toolCallId && each.attempt === attempt),
    )
    .map(({ toolCallId }) => findCall(state, toolCallId) as Call)
    .find(
      (call) =>
        call.tool === tool.name && call.attempts.some((attempt) => attempt.isTransactional && isInDoubt(attempt)),
    );
}

/** Its last automatic attempt is fenced off, so the call may fail instead of waiting for a person. */
export function isOutOfTransactions(call: Call): boolean {
  return call.attempts.at(-1)?.isTransactional === true && isUnstarted(call) && !hasAutomaticAttemptsLeft(call);
}
