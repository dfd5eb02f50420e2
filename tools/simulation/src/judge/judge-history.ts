import { has, LEASE_MS, sameArgs, TIMEOUT_MS, writes } from "../settings.ts";
import type { Effect, Ledger } from "./ledger.ts";
import { attemptOf } from "./log.ts";

/** Once the faults have stopped for a while, a worker that is alive must have recorded all that it knows. */
export function judgeDuties(ledger: Ledger): void {
  for (const [name, { calls, isClosed }] of ledger.runs) {
    for (const call of calls.values()) {
      for (const { host, invocation, state, hasResult, landedInTime, number } of call.attempts) {
        if (isClosed || !host.isAlive || !writes(call.tool)) continue;
        const violate = (rule: string, problem: string) =>
          ledger.violate(rule, `${name}/${call.id}#${number} ${problem}`);
        if (invocation?.end?.is === "returned" && !hasResult)
          violate("G7", "returned a result that was never recorded");
        if (!invocation && landedInTime && state === "running")
          violate("attempts", "never ran, and the log does not say so");
      }
    }
  }
}

/** No action, and no business key, has two effects, but for the excuses that docs/guarantees.md lists. */
export function judgeEffects(ledger: Ledger): void {
  const counted: Effect[] = [];
  for (const effect of ledger.effects) {
    ledger.count("effects");
    const excuse = excuseFor(ledger, effect);
    if (excuse) {
      if (ledger.effects.some((other) => other !== effect && clash(ledger, effect, other)))
        ledger.count(`excused: ${excuse}`);
      continue;
    }
    for (const earlier of counted) {
      const rule = clash(ledger, earlier, effect);
      if (rule) ledger.violate(rule, `${earlier.invocation.name} and ${effect.invocation.name} both had the effect`);
    }
    counted.push(effect);
  }
}

/** The guarantee that two effects would break. */
function clash(ledger: Ledger, { invocation: first }: Effect, { invocation: second }: Effect): string | undefined {
  if (first.context.idempotencyKey === second.context.idempotencyKey) return "G2";
  if (first.tool !== second.tool || first.context.tenant !== second.context.tenant) return undefined;
  if (has(first.tool, "keyed")) return first.args.order === second.args.order ? "G4" : undefined;
  const isDeliberate = ledger.repeats.has(first.context.toolCallId) || ledger.repeats.has(second.context.toolCallId);
  return first.context.runId === second.context.runId && sameArgs(first.args, second.args) && !isDeliberate
    ? "G4"
    : undefined;
}

/** An effect is excused only if it landed after the time by which the design takes a request to be dead. */
function excuseFor(ledger: Ledger, { invocation, at }: Effect): string | undefined {
  const attempt = attemptOf(ledger, invocation);
  if (!attempt) return undefined;
  const isRetryUnderProof = has(invocation.tool, "dedupes") && attempt.number > 1;
  const deadlines = [
    ...(attempt.wasWrittenOff ? [attempt.expiresAt + attempt.settleMs] : []),
    ...(isRetryUnderProof ? [attempt.startedAt + TIMEOUT_MS + LEASE_MS + attempt.settleMs] : []),
  ];
  if (deadlines.length === 0) return undefined;
  const landedAt = at + invocation.host.skewMs;
  if (landedAt >= Math.min(...deadlines)) return "a request landed after settleMs";
  const leadMs = Math.max(...[...ledger.hosts.values()].map(({ skewMs }) => skewMs)) - invocation.host.skewMs;
  return attempt.wasWrittenOff && landedAt + leadMs >= Math.min(...deadlines) ? "a clock was ahead" : undefined;
}
