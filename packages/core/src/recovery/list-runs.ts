import { parseRunStream, runPrefix } from "../journal/stream-name.ts";
import { BOOLEAN, type Checks, COUNT, check, checkOptions, TEXT } from "../runtime/option-checks.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";

/** Names a run. */
export interface RunRef {
  tenant: string;
  runId: string;
}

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

/** One page of runs, in no promised order. A page may be short or empty: the last is the one with no cursor. */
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
