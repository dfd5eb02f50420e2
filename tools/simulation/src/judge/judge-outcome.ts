import { has, sameArgs, writes } from "../settings.ts";
import type { Intent } from "../work/jobs.ts";
import type { Host } from "../world/host.ts";
import type { Invocation, Ledger, Problem } from "./ledger.ts";
import { callOf, isInDoubt } from "./log.ts";

/** One asking for a call, with the invocations that it led to. */
export interface Asking {
  host: Host;
  intent: Intent;
  invocations: Invocation[];
  at: number;
}

interface Answer {
  status: string;
  toolCallId: string;
  result?: unknown;
  retryable?: boolean;
  blockedBy?: { runId: string }[];
}

/** Checks what a caller was told, and says whether that is final. */
export function judgeOutcome(ledger: Ledger, asking: Asking, answer: Answer): boolean {
  const { intent, host } = asking;
  const { status, toolCallId } = answer;
  ledger.count(`outcome: ${status}`);
  ledger.trace?.(host.name, `hears that ${intent.runId}/${toolCallId} is ${status}`);
  const problem = problemWith(ledger, asking, answer);
  if (problem) ledger.violate(problem[0], `${intent.runId}/${toolCallId} was answered ${status}, ${problem[1]}`);

  // A claim whose call cannot be found blocks for good.
  if (status === "blocked") return answer.blockedBy?.[0]?.runId === "lost";
  return !["awaiting-approval", "in-progress", "unrecorded"].includes(status) && !answer.retryable;
}

function problemWith(ledger: Ledger, { intent, invocations, at }: Asking, answer: Answer): Problem {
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

  if ((call.succeededAt ?? Infinity) < at) return ["G7", "after it had succeeded"];
  if (status === "abandoned") {
    const wasAbandoned = [...ledger.runs.values()].some(({ calls }) =>
      [...calls.values()].some(
        (each) => each.tool === tool && each.attempts.some(({ state }) => state === "abandoned" || state === "applied"),
      ),
    );
    return wasAbandoned ? undefined : ["attempts", "though no operator gave it up"];
  }
  const claimsNoEffect = status === "failed" || status === "cancelled" || status === "denied";
  // A retryable denial does not end the call, so another worker may start it while the answer is on its way.
  const attempts = call.attempts.filter(({ landedAt }) => !answer.retryable || landedAt < at || invocations.length > 0);
  const doubt = attempts.find((attempt) => isInDoubt(attempt) && !attempt.wasWrittenOff);
  return claimsNoEffect && doubt ? ["G2", `with attempt ${doubt.number} still ${doubt.state}`] : undefined;
}

/** Checks what was thrown at a caller, and says whether that is final. */
export function judgeThrow(ledger: Ledger, { intent, invocations, host }: Asking, error: unknown): boolean {
  const code = ledger.expect(error, "store-unavailable", "run-closed");
  ledger.trace?.(host.name, `is thrown ${code} for ${intent.runId}/${intent.toolCallId}`);
  if (invocations.length > 0)
    ledger.violate("G7", `${intent.runId}/${intent.toolCallId} threw ${code} after its tool had run`);
  return code === "run-closed";
}

/** Checks why an operator's answer was refused. */
export function judgeRefusal(ledger: Ledger, status: string, error: unknown): void {
  const code = ledger.expect(error, "store-unavailable", "run-closed", "stale-attempt", "too-early", "not-in-doubt");
  ledger.count(`refused answer: ${code}`);
  if (status === "applied" && code === "too-early") ledger.violate("attempts", '"applied" was refused as too early');
}
