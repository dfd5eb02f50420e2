import {
  BOOLEAN,
  type Checks,
  checkOptions,
  FUNCTION,
  milliseconds,
  required,
  TEXT,
} from "../runtime/option-checks.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import { eachRun, type RunFailure } from "./each-run.ts";
import type { RunRef } from "./list-runs.ts";
import { pruneRun } from "./prune-run.ts";

/** The options of {@link pruneRuns}. */
export interface PruneOptions {
  /** How long a run must have been idle. At least an hour. */
  olderThanMs: number;
  /** Default: every tenant. */
  tenant?: string;
  /** Counts what would be pruned, and changes nothing. */
  dryRun?: boolean;
  /** Called for each run that was examined. */
  onRun?(run: RunRef & { pruned: boolean }): void;
}

/** What {@link pruneRuns} did, or would do. */
export interface Pruning {
  examined: number;
  pruned: number;
  /** The runs that could not be read or written. The next pruning takes them up again. */
  failures: RunFailure[];
}

const CHECKS: Checks<PruneOptions> = {
  olderThanMs: required(milliseconds(60 * 60 * 1000, Infinity)),
  tenant: TEXT,
  dryRun: BOOLEAN,
  onRun: FUNCTION,
};

/** Drops the history of idle runs that are not open. A pruned run refuses calls, and a used business key stays used. */
export async function pruneRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning> {
  const engine = engineOf(runtime);
  checkOptions("pruneRuns", options, CHECKS, "invalid-request");
  const { olderThanMs, tenant, dryRun = false, onRun } = options;
  const counts = { examined: 0, pruned: 0 };
  const failures = await eachRun(
    runtime,
    { tenant, open: false },
    async (run) => {
      counts.examined++;
      const pruned = await pruneRun(engine, run, olderThanMs, dryRun);
      if (pruned) counts.pruned++;
      return { ...run, pruned };
    },
    onRun,
  );
  return { ...counts, failures };
}
