import { has, sameArgs } from "../../settings.ts";
import type { Check } from "../check.ts";
import { type Excuse, excuseFor, type WriteOff, writeOffOf } from "../excuse.ts";
import type { Effect, Invocation, Ledger } from "../ledger.ts";
import { attemptOf, callOf, type LoggedAttempt, lookupBehind } from "../log.ts";

/** No action, and no business key, has two effects, but for the excuses that docs/guarantees.md lists. */
export function effects(ledger: Ledger): Check {
  const writeOffs = new Map<LoggedAttempt, WriteOff>();

  function excuseOf(effect: Effect): Excuse | undefined {
    const attempt = attemptOf(ledger, effect.invocation);
    return attempt && excuseFor(ledger, effect, attempt, writeOffs.get(attempt));
  }

  return {
    node({ writer, line, call, attempt }) {
      if (line.kind !== "RESOLUTION" || line.status !== "not-applied" || !call || !attempt) return undefined;
      const lookup = lookupBehind(ledger, writer, call, line);
      if (lookup) writeOffs.set(attempt, writeOffOf(attempt, lookup, ledger.clock.now));
      return undefined;
    },

    end() {
      const counted: Effect[] = [];
      for (const effect of ledger.effects) {
        ledger.count("provider", "effects");
        if (!ledger.effects.some((other) => other !== effect && clash(ledger, effect, other))) continue;
        const excuse = excuseOf(effect);
        if (excuse) {
          ledger.count(...excuse);
          continue;
        }
        for (const earlier of counted) {
          const rule = clash(ledger, earlier, effect);
          if (rule) return [rule, `${earlier.invocation.name} and ${effect.invocation.name} both had the effect`];
        }
        counted.push(effect);
      }
      return undefined;
    },
  };
}

/** The guarantee that two effects would break. */
function clash(ledger: Ledger, { invocation: first }: Effect, { invocation: second }: Effect): string | undefined {
  if (first.context.idempotencyKey === second.context.idempotencyKey) return "G2";
  if (first.tool !== second.tool || first.context.tenant !== second.context.tenant) return undefined;
  const undone = callOf(ledger, first.context)?.undoes;
  if (undone) return undone === callOf(ledger, second.context)?.undoes ? "undo" : undefined;
  if (wasUndoneBefore(ledger, first, second) || wasUndoneBefore(ledger, second, first)) return undefined;
  if (has(first.tool, "keyed")) return first.args.order === second.args.order ? "G4" : undefined;
  const isDeliberate = ledger.repeats.has(first.context.toolCallId) || ledger.repeats.has(second.context.toolCallId);
  return first.context.runId === second.context.runId && sameArgs(first.args, second.args) && !isDeliberate
    ? "G4"
    : undefined;
}

function wasUndoneBefore(ledger: Ledger, first: Invocation, second: Invocation): boolean {
  const call = has(first.tool, "undoable") && callOf(ledger, first.context);
  return ledger.effects.some(
    ({ at, invocation }) => call && at <= second.at && callOf(ledger, invocation.context)?.undoes === call,
  );
}
