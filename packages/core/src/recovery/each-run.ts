import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { asStoreError } from "../errors/store-error.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { listRuns, type RunRef } from "./list-runs.ts";

const RUNS_AT_ONCE = 8;

/** A run that could not be dealt with. */
export interface RunFailure extends RunRef {
  error: OncewardError;
}

/** Works through the listed runs, a few at a time. One run's failure does not keep the others waiting. */
export async function eachRun<Report>(
  runtime: Runtime,
  { tenant, runId, open }: { tenant: string | undefined; runId?: string | undefined; open: boolean },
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
    await take({ tenant: tenant ?? "default", runId });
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
