import { Readable } from "node:stream";
import type { Runtime } from "@onceward/core";
import type { KnownRun } from "./catalog.ts";
import { TOO_LONG } from "./entry.ts";
import { callLoader, type FoundCall } from "./load-call.ts";
import { type Page, type Place, pageOf, startAt } from "./page.ts";
import { type CallQuery, callFilter, type Filter } from "./query.ts";
import { RUNS_AT_ONCE } from "./read-run.ts";
import { type Coverage, survey } from "./survey.ts";
import { foldCase, textOf } from "./text.ts";

/** One page of calls, the last sealed first. */
export interface CallResults extends Page, Coverage {
  calls: FoundCall[];
}

/**
 * Finds calls in all runs, the last sealed first. Throws `invalid-request` for a query or a cursor that is not valid.
 *
 * @example
 * const { calls } = await searchCalls(runtime, { text: "A-17", since: Date.now() - 86_400_000 });
 * for (const { runId, tool, status, preview } of calls) console.log(runId, tool, status, preview);
 */
export async function searchCalls(runtime: Runtime, query: CallQuery = {}): Promise<CallResults> {
  const filter = callFilter(query);
  const start = startAt(filter.cursor);
  const { runs, ...coverage } = await survey(runtime, filter);

  const load = callLoader(runtime, coverage.failures, filter.signal);

  async function hasText(hit: Place): Promise<boolean> {
    const call = await load(hit);
    return call !== undefined && textOf(call).includes(filter.text ?? "");
  }

  const concurrency = RUNS_AT_ONCE;
  const { sure, unsure } = hitsIn(runs, filter);
  const confirmed: Place[] = await Readable.from(unsure).filter(hasText, { concurrency }).toArray();
  const { results, ...page } = pageOf(sure.concat(confirmed), start, filter.limit);
  const calls = await Readable.from(results)
    .flatMap(async (hit) => [(await load(hit)) ?? []].flat(), { concurrency })
    .toArray();
  return { calls, ...page, ...coverage };
}

/** The `unsure` ones fit every other filter, and have a text that was too long to keep. */
function hitsIn(runs: KnownRun[], filter: Filter): Record<"sure" | "unsure", Place[]> {
  const hits = { sure: [] as Place[], unsure: [] as Place[] };
  for (const { run, rows, matches } of runs) {
    const { tenant, runId } = run;
    const allMatch = filter.text === undefined || foldCase(runId).includes(filter.text);
    const matching = matches.length > 0 ? new Set(matches) : undefined;
    rows.forEach(([tool, status, at, principal, textBytes], index) => {
      const isSure = allMatch || matching?.has(index);
      if (!isSure && textBytes !== TOO_LONG) return;
      if (
        filter.fitsTime(at) &&
        filter.fitsTool(tool) &&
        filter.fitsStatus(status) &&
        filter.fitsPrincipal(principal)
      ) {
        hits[isSure ? "sure" : "unsure"].push({ at, tenant, runId, index });
      }
    });
  }
  return hits;
}
