import { has, writes } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";
import { callOf, isInDoubt, type LoggedCall, type LoggedRun } from "../log.ts";

/** Each call is undone at most once and in order, nothing else starts meanwhile, and every request ends. */
export function undos(ledger: Ledger): Check {
  /** The calls that a run's open request covers. */
  const requests = new Map<LoggedRun, LoggedCall[]>();
  /** The calls whose own tools succeeded, in the order of the log. */
  const successes: LoggedCall[] = [];
  const undosOf = new Map<LoggedCall | undefined, LoggedCall[]>();

  const undoneAt = (call: LoggedCall | undefined) =>
    Math.min(...(undosOf.get(call) ?? []).map((undo) => undo.succeededAt ?? Infinity));
  const stands = (call: LoggedCall) =>
    has(call.tool, "undoable") && successes.includes(call) && undoneAt(call) === Infinity;
  const mayHaveEffect = (call: LoggedCall) =>
    call.succeededAt !== undefined || call.abandonedAt !== undefined || call.attempts.some(isInDoubt);

  return {
    node({ line, tenant, run, call }) {
      if (!run) return undefined;
      const covered = requests.get(run);
      const isSuccess = line.kind === "OBSERVATION" || line.status === "applied";
      if (isSuccess && call && !successes.includes(call)) successes.push(call);

      switch (line.kind) {
        case "UNDO_REQUESTED": {
          const sealed = [...new Set(run.calls.values())].filter(({ tool, undoes }) => writes(tool) && !undoes);
          requests.set(
            run,
            sealed.filter(({ id }) => line.calls?.includes(id) ?? true),
          );
          return covered && ["undo", "has two open requests"];
        }
        case "UNDO": {
          const target = run.calls.get(line.of) as LoggedCall;
          const earlier = undosOf.get(target) ?? [];
          undosOf.set(target, [...earlier, call as LoggedCall]);
          if (!covered?.includes(target) || !successes.includes(target))
            return ["undo", "undoes what no request covers, or what had no effect of its own"];
          if (earlier.some((undo) => mayHaveEffect(undo) || !undo.isEnded))
            return ["undo", "is a second undo of one call"];
          if (covered.some(({ attempts }) => attempts.some(isInDoubt)))
            return ["undo", "began while a covered write was in doubt"];
          const skipped = covered.find(
            (other) => stands(other) && successes.indexOf(other) > successes.indexOf(target),
          );
          const abandoned = covered.find(
            (other) =>
              has(other.tool, "undoable") &&
              other.attempts[0] &&
              other.succeededAt === undefined &&
              (other.abandonedAt ?? 0) > (target.succeededAt ?? 0),
          );
          return (skipped ?? abandoned) && ["undo", `passed over ${(skipped ?? abandoned)?.id}, which came later`];
        }
        case "UNDO_FINISHED": {
          requests.delete(run);
          const left = covered?.find((each) => stands(each) || (!each.isEnded && !mayHaveEffect(each)));
          return left && ["undo", `finished its undo, though ${left.id} stands or can still start`];
        }
        case "UNDO_STOPPED":
          requests.delete(run);
          return undefined;
        case "START":
          return (
            covered &&
            call &&
            !call.undoes &&
            !call.attempts.some(isInDoubt) && ["undo", "started while an undo request was open"]
          );
        case "DUPLICATE": {
          const twin = run.calls.get(line.of);
          const isBeingUndone = undosOf.get(twin)?.some((undo) => !undo.isEnded && undo.abandonedAt === undefined);
          return (
            (isBeingUndone || undoneAt(twin) < Infinity) && [
              "undo",
              "made a twin of a call that is undone, or being undone",
            ]
          );
        }
        case "KEY_REPLAY": {
          const holder = callOf(ledger, { tenant, runId: line.holderRun, toolCallId: line.holderCall });
          // A rival reads the holder's run only once it is sealed itself.
          return undoneAt(holder) < (call?.sealedAt ?? 0) && ["undo", "replayed a key whose holder was undone"];
        }
        case "CLOSED":
          return covered && ["undo", "was closed with an undo request open"];
        default:
          return undefined;
      }
    },

    end: () => requests.size > 0 && ["undo", "a request was still open"],
  };
}
