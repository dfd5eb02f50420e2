import { Readable } from "node:stream";
import {
  type CallDetails,
  inspectCall,
  isOncewardError,
  openTrajectory,
  type RunRef,
  type Runtime,
} from "@onceward/core";
import type { KnownRun } from "./catalog.ts";
import { TOO_LONG } from "./entry.ts";
import { type Page, type Place, pageOf, startAt } from "./page.ts";
import { type CallQuery, callFilter, type Filter } from "./query.ts";
import { asUnreadable, RUNS_AT_ONCE } from "./read-run.ts";
import { type Coverage, survey } from "./survey.ts";
import { foldCase, textOf } from "./text.ts";

const PREVIEW_LENGTH = 120;

/** A call that {@link searchCalls} found, as its run has it now. */
export interface FoundCall extends RunRef, CallDetails {
  /** The start of its arguments as JSON, for a list. */
  preview: string;
}

/** One page of calls, the last sealed first. */
export interface CallResults extends Page, Coverage {
  calls: FoundCall[];
}

interface Hit extends Place {
  toolCallId: string;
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

  async function load({ tenant, runId, toolCallId }: Hit): Promise<FoundCall | undefined> {
    filter.signal?.throwIfAborted();
    try {
      const call = await inspectCall(openTrajectory(runtime, runId, { tenant }), toolCallId);
      return { tenant, runId, ...call, preview: previewOf(call) };
    } catch (error) {
      const wasJustPruned = isOncewardError(error, "unknown-call") || isOncewardError(error, "run-closed");
      const isReported = coverage.failures.some((run) => run.tenant === tenant && run.runId === runId);
      if (!wasJustPruned && !isReported) coverage.failures.push(asUnreadable({ tenant, runId }, error));
      return undefined;
    }
  }

  async function hasText(hit: Hit): Promise<boolean> {
    const call = await load(hit);
    return call !== undefined && textOf(call).includes(filter.text ?? "");
  }

  const concurrency = RUNS_AT_ONCE;
  const { sure, unsure } = hitsIn(runs, filter);
  const confirmed: Hit[] = await Readable.from(unsure).filter(hasText, { concurrency }).toArray();
  const { results, ...page } = pageOf(sure.concat(confirmed), start, filter.limit);
  const calls = await Readable.from(results)
    .flatMap(async (hit) => [(await load(hit)) ?? []].flat(), { concurrency })
    .toArray();
  return { calls, ...page, ...coverage };
}

/** The `unsure` ones fit every other filter, and have a text that was too long to keep. */
function hitsIn(runs: KnownRun[], filter: Filter): Record<"sure" | "unsure", Hit[]> {
  const hits = { sure: [] as Hit[], unsure: [] as Hit[] };
  for (const { run, rows, matches } of runs) {
    const { tenant, runId } = run;
    const allMatch = filter.text === undefined || foldCase(runId).includes(filter.text);
    const matching = matches.length > 0 ? new Set(matches) : undefined;
    rows.forEach(([toolCallId, tool, status, at, principal, textBytes], index) => {
      const isSure = allMatch || matching?.has(index);
      if (!isSure && textBytes !== TOO_LONG) return;
      if (
        filter.fitsTime(at) &&
        filter.fitsTool(tool) &&
        filter.fitsStatus(status) &&
        filter.fitsPrincipal(principal)
      ) {
        hits[isSure ? "sure" : "unsure"].push({ at, tenant, runId, index, toolCallId });
      }
    });
  }
  return hits;
}

function previewOf({ args }: CallDetails): string {
  const characters = [...JSON.stringify(args).slice(0, 2 * PREVIEW_LENGTH + 1)];
  return characters.length > PREVIEW_LENGTH
    ? `${characters.slice(0, PREVIEW_LENGTH - 1).join("")}…`
    : characters.join("");
}
