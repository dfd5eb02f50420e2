import type { RunRef, RunStatus, Runtime } from "@onceward/core";
import type { KnownRun } from "./catalog.ts";
import { type Page, pageOf, startAt } from "./page.ts";
import { type Filter, type RunQuery, type RunStatusFilter, runFilter } from "./query.ts";
import { type Coverage, survey } from "./survey.ts";
import { foldCase } from "./text.ts";

/** A run that {@link searchRuns} found. */
export interface FoundRun extends RunRef {
  status: RunStatus;
  pruned: boolean;
  calls: number;
  /** How many repeats were answered without running. */
  duplicates: number;
  /** When it was last written, in epoch milliseconds. */
  updatedAt: number;
}

/** One page of runs, the last written first. */
export interface RunResults extends Page, Coverage {
  runs: FoundRun[];
}

const FILTER_NAMES: Record<RunStatus, RunStatusFilter> = {
  READY: "ready",
  RUNNING: "running",
  AWAITING_APPROVAL: "awaiting-approval",
  BLOCKED_NEEDS_GATE: "blocked",
};

/**
 * Finds runs, the last written first. Throws `invalid-request` for a query or a cursor that is not valid.
 *
 * @example
 * const { runs, cursor } = await searchRuns(runtime, { tenant: "acme", status: "blocked" });
 */
export async function searchRuns(runtime: Runtime, query: RunQuery = {}): Promise<RunResults> {
  const filter = runFilter(query);
  const start = startAt(filter.cursor);
  const { runs, ...coverage } = await survey(runtime, { ...filter, text: undefined });
  const hits = runs
    .filter((known) => fits(known, filter))
    .map(({ run }) => ({ at: run.updatedAt, tenant: run.tenant, runId: run.runId, index: 0, run }));
  const { results, ...page } = pageOf(hits, start, filter.limit);
  const found = results.map(({ run: { tenant, runId, status, pruned, calls, duplicates, updatedAt } }) => ({
    tenant,
    runId,
    status: status as RunStatus,
    pruned,
    calls,
    duplicates,
    updatedAt,
  }));
  return { runs: found, ...page, ...coverage };
}

function fits({ run, rows }: KnownRun, filter: Filter): boolean {
  return (
    run.status !== "UNREADABLE" &&
    filter.fitsTime(run.updatedAt) &&
    filter.fitsStatus(run.pruned ? "pruned" : FILTER_NAMES[run.status]) &&
    (!filter.hasPrincipal || rows.some(([, , , principal]) => filter.fitsPrincipal(principal))) &&
    (filter.text === undefined || foldCase(run.runId).includes(filter.text))
  );
}
