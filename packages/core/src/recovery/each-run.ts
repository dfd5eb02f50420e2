import type { OncewardError } from "../errors/onceward-error.ts";
import { asStoreError } from "../errors/store-error.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { listRuns, type RunRef } from "./list-runs.ts";

const RUNS_AT_ONCE = 8;

/** A run that could not be dealt with. */
export interface RunFailure extends RunRef {
  error: OncewardError;
}

/** Works through the listed runs, a few at a time. One run's failure does not keep the others waiting. */
export async function eachRun(
  runtime: Runtime,
  query: { tenant: string | undefined; open: boolean },
  work: (run: RunRef) => Promise<void>,
): Promise<RunFailure[]> {
  const failures: RunFailure[] = [];
  let cursor: string | undefined;
  do {
    const page = await listRuns(runtime, { ...query, cursor });
    const queue = page.runs.values();
    const worker = async () => {
      for (const run of queue) {
        await work(run).catch((error) => failures.push({ ...run, error: asStoreError(error, "The journal") }));
      }
    };
    await Promise.all(Array.from({ length: RUNS_AT_ONCE }, worker));
    cursor = page.cursor;
  } while (cursor !== undefined);
  return failures;
}
