import { Readable } from "node:stream";
import { type ErrorCode, isOncewardError, listRuns, type RunRef, type Trajectory } from "@onceward/core";
import { type OperatorContext, trajectoryOf } from "./context.ts";

const RUNS_AT_ONCE = 8;
const OF_ONE_RUN: ErrorCode[] = ["journal-corrupt", "decryption-failed", "format-too-new"];

export interface UnreadableRun extends RunRef {
  error: { code: ErrorCode; message: string };
}

/** Throws any failure that is not one run's own, such as an outage, which must not pass for a list with gaps. */
export function unreadableRun({ tenant, runId }: RunRef, error: unknown): UnreadableRun {
  if (!isOncewardError(error) || !OF_ONE_RUN.includes(error.code)) throw error;
  return { tenant, runId, error: { code: error.code, message: error.message } };
}

/** Reads runs a few at a time, in order. A damaged run must not hide the others, so it is reported in its place. */
export function readEach<Ref extends RunRef, Reading extends object>(
  context: OperatorContext,
  runs: Iterable<Ref> | AsyncIterable<Ref>,
  read: (run: Trajectory, ref: Ref) => Promise<Reading>,
): AsyncIterable<Reading | UnreadableRun> {
  async function readOne(ref: Ref): Promise<Reading | UnreadableRun> {
    try {
      return await read(trajectoryOf(context, ref), ref);
    } catch (error) {
      return unreadableRun(ref, error);
    }
  }
  return Readable.from(runs).map(readOne, { concurrency: RUNS_AT_ONCE });
}

export interface PageQuery {
  open?: boolean;
  cursor?: string;
  limit: number;
}

/** A store's page may be short or empty with more to come. This one is full unless it is the last. */
export async function fullPage(
  context: OperatorContext,
  query: PageQuery,
): Promise<{ runs: RunRef[]; cursor?: string }> {
  const runs: RunRef[] = [];
  let { cursor } = query;
  do {
    const limit = query.limit - runs.length;
    const page = await listRuns(context.runtime, { tenant: context.tenant, open: query.open, cursor, limit });
    runs.push(...page.runs);
    cursor = page.cursor;
  } while (cursor !== undefined && runs.length < query.limit);
  return { runs, cursor };
}

/** Why an empty inbox may not be a quiet night: the wrong tenant, prefix or database looks the same. */
export async function doubtAboutQuiet(
  context: OperatorContext,
): Promise<{ advice: string; hasNoRuns?: true } | undefined> {
  if ((await fullPage(context, { limit: 1 })).runs.length === 0)
    return { advice: noRunsAdvice(context), hasNoRuns: true };
  if (context.tenant === undefined) return undefined;
  const { runs } = await fullPage({ ...context, tenant: undefined }, { open: true, limit: 100 });
  const others = runs.some(({ tenant }) => tenant !== context.tenant);
  return others ? { advice: "Other tenants have open runs, which --all-tenants shows." } : undefined;
}

export function noRunsAdvice({ tenant }: OperatorContext): string {
  if (tenant === undefined) return "This store has no runs at all. Check its address.";
  const advice = "Check --tenant and the store's address. `onceward runs --all-tenants` lists the others";
  return `The tenant ${JSON.stringify(tenant)} has no runs in this store. ${advice}.`;
}
