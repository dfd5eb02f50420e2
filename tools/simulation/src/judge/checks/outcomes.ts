import { has, sameArgs, writes } from "../../settings.ts";
import type { Answer, Asking, Check, Problem } from "../check.ts";
import type { Invocation, Ledger } from "../ledger.ts";
import { callOf, isInDoubt } from "../log.ts";
import { isTurnedAway } from "./shutdown.ts";

/** What a caller is told about a write agrees with what its tool and the provider did. */
export const outcomes = (ledger: Ledger): Check => ({
  outcome: (asking, answer) => problemWith(ledger, asking, answer),
});

function problemWith(ledger: Ledger, { host, intent, invocations, at }: Asking, answer: Answer): Problem {
  const { status } = answer;
  const { tool, args } = intent;
  if (!writes(tool)) return undefined;
  const hasResult = status === "succeeded" || status === "unrecorded";
  const effect = ledger.effects[Object(answer.result).effect];
  const call = callOf(ledger, { ...intent, toolCallId: answer.toolCallId });
  const isSameKey = ({ context, ...other }: Invocation) =>
    other.tool === tool && other.args.order === args.order && context.tenant === intent.tenant;
  const isSameAction = (other: Invocation) =>
    isSameKey(other) && sameArgs(other.args, args) && (has(tool, "keyed") || other.context.runId === intent.runId);

  const returned = invocations.find(({ end, abortedAt }) => end?.is === "returned" && abortedAt === undefined)?.end;
  if (returned?.is === "returned" && (!hasResult || Object(returned.result).effect !== effect?.id)) {
    return ["G7", "which hides the result that its tool returned"];
  }
  if (hasResult) {
    const candidates = effect ? [effect] : ledger.effects;
    return candidates.some(({ invocation }) => isSameAction(invocation))
      ? undefined
      : ["G4", "with no effect of this action behind it"];
  }
  if (status === "conflict" || !call) return undefined;
  // Policy may keep another principal from a call, whatever has become of it.
  if (status === "denied" && intent.principal !== call.principal) return undefined;

  if (isTurnedAway(ledger, host, status)) return undefined;
  if ((call.succeededAt ?? Infinity) < at) return ["G7", "after it had succeeded"];
  const claimsNoEffect = status === "failed" || status === "cancelled" || status === "denied";
  // A retryable denial does not end the call, so another worker may start it while the answer is on its way.
  const attempts = call.attempts.filter(({ landedAt }) => !answer.retryable || landedAt < at || invocations.length > 0);
  const doubt = attempts.find((attempt) => isInDoubt(attempt) && !attempt.wasWrittenOff);
  return claimsNoEffect && doubt ? ["G2", `with attempt ${doubt.number} still ${doubt.state}`] : undefined;
}
