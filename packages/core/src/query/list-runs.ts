import { messageOf } from "../errors/message-of.ts";
import { asStoreError, OncewardError } from "../errors/onceward-error.ts";
import { parseRunStream, runPrefix } from "../format/stream-name.ts";
import type { RunRef } from "../ports/outcome.ts";
import { BOOLEAN, type Checks, COUNT, check, checkOptions, TEXT } from "../runtime/option-checks.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";

/** Which runs {@link listRuns} lists. */
export interface ListRunsOptions {
  /** Default: every tenant. */
  tenant?: string;
  /** Only runs with a call that is running, unknown, awaiting approval or due to start, and perhaps a few more. */
  open?: boolean;
  /** From the page before, of the same query. */
  cursor?: string;
  /** From 1 to 1,000. Default 100. */
  limit?: number;
}

const CHECKS: Checks<ListRunsOptions> = {
  tenant: TEXT,
  open: BOOLEAN,
  cursor: TEXT,
  limit: check("from 1 to 1000", (limit) => COUNT.accepts(limit) && Number(limit) <= 1_000),
};

/**
 * One page of runs, in no promised order. A page may be short or empty: the last is the one with no cursor.
 *
 * @example
 * const { runs, cursor } = await listRuns(runtime, { open: true });
 */
export async function listRuns(
  runtime: Runtime,
  options: ListRunsOptions = {},
): Promise<{ runs: RunRef[]; cursor?: string }> {
  const { journal } = engineOf(runtime);
  checkOptions("listRuns", options, CHECKS, "invalid-request");
  const { tenant, ...query } = options;
  const { streams, cursor } = await journal.list({ prefix: runPrefix(tenant), ...query });
  const runs = streams.flatMap((stream) => parseRunStream(stream) ?? []);
  return cursor === undefined ? { runs } : { runs, cursor };
}

const RUNS_AT_ONCE = 8;

/** A run that could not be dealt with. */
export interface RunFailure extends RunRef {
  error: OncewardError;
}

/** Works through the listed runs, a few at a time. One run's failure does not keep the others waiting. */
export async function eachRun<Report>(
  runtime: Runtime,
  {
    tenant,
    runId,
    open,
  }: { tenant: string | undefined; runId?: string | readonly string[] | undefined; open: boolean },
  work: (run: RunRef) => Promise<Report>,
  onRun?: (report: Report) => void,
): Promise<RunFailure[]> {
  const failures: RunFailure[] = [];

  async function take(run: RunRef): Promise<void> {
    let report: Report;
    try {
      report = await work(run);
    } catch (error) {
      failures.push({ ...run, error: asStoreError(error, "The journal") });
      return;
    }
    try {
      await onRun?.(report);
    } catch (cause) {
      throw new OncewardError("invalid-request", `\`onRun\` threw (${messageOf(cause)}). Mend it and try again.`, {
        cause,
      });
    }
  }

  if (runId !== undefined) {
    for (const id of new Set([runId].flat())) await take({ tenant: tenant ?? "default", runId: id });
    return failures;
  }
  let cursor: string | undefined;
  do {
    const page = await listRuns(runtime, { tenant, open, cursor });
    const queue = page.runs.values();
    const worker = async () => {
      for (const run of queue) await take(run);
    };
    await Promise.all(Array.from({ length: RUNS_AT_ONCE }, worker));
    cursor = page.cursor;
  } while (cursor !== undefined);
  return failures;
}
