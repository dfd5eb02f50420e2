import { type PruneOptions, type Pruning, pruneRuns, type Runtime } from "@onceward/core";
import { journalOf } from "@onceward/core/adapter";
import { isUnreadable } from "./index-stream/record.ts";
import { reaches, reset } from "./index-stream/rewrite.ts";
import { canBeIndexed, inTurn, surveyIndex } from "./index-stream/use-index.ts";
import { checkProgress, isObject, misuse } from "./query.ts";
import type { Progress, UnreadableRun } from "./survey.ts";

/** The options of {@link updateIndex}. */
export interface UpdateIndexOptions extends Progress {
  /** Drops the index first, and reads every run again. */
  rebuild?: boolean;
}

/** What the index covers, in all tenants. */
export interface IndexUpdate {
  /** False for a store that cannot list its changes. It has no index, and nothing was done. */
  indexed: boolean;
  runs: number;
  calls: number;
  failures: UnreadableRun[];
}

/**
 * Brings the index up to date, as every search does. Call it ahead of time so that the next search has little to read.
 *
 * @example
 * await updateIndex(runtime, { rebuild: true, onProgress: (runs) => console.log(runs) });
 */
export async function updateIndex(runtime: Runtime, options: UpdateIndexOptions = {}): Promise<IndexUpdate> {
  if (!isObject(options)) throw misuse("updateIndex", "the options must be an object, such as { rebuild: true }");
  const { rebuild = false, ...rest } = options;
  const progress = checkProgress("updateIndex", rest);
  if (typeof rebuild !== "boolean") throw misuse("updateIndex", "`rebuild` must be true or false");
  if (!canBeIndexed(runtime)) return { indexed: false, runs: 0, calls: 0, failures: [] };

  const { runs, failures, refusal } = await inTurn(runtime, progress.signal, async (shared) => {
    if (rebuild) await reset(journalOf(runtime));
    return surveyIndex(runtime, shared, { ...progress, tenants: undefined, text: undefined });
  });
  if (refusal) throw refusal;
  const calls = runs.reduce((sum, { run }) => sum + run.calls, 0);
  return { indexed: true, runs: runs.length - failures.length, calls, failures };
}

/**
 * Prunes as `pruneRuns` does, and then removes the pruned runs' text from the index, if there is one. After `pruneRuns`
 * alone, that text is never found, but stays in the store until the next search. Safe to repeat.
 *
 * @example
 * const { pruned, kept } = await eraseRuns(runtime, { principal: "customer-17" });
 */
export async function eraseRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning> {
  const pruning = await pruneRuns(runtime, options);
  const journal = journalOf(runtime);
  if (options.dryRun || !(await reaches(journal, 0))) return pruning;
  try {
    if ((await updateIndex(runtime)).indexed) return pruning;
  } catch (error) {
    if (!isUnreadable(error)) throw error;
  }
  // The index cannot be read, or was migrated from another store. Keys that pruned nothing may be the wrong ones.
  if (pruning.pruned > 0) await inTurn(runtime, undefined, () => reset(journal));
  return pruning;
}
