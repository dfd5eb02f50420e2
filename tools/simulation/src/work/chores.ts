import { HOUR_MS } from "../settings.ts";
import { allTools } from "./tools.ts";
import type { Worker } from "./worker.ts";

export const recoverAll = (worker: Worker) =>
  sweep(worker, worker.core.recover(worker.runtime, { tools: allTools(worker) }));

export const pruneAll = (worker: Worker) =>
  sweep(worker, worker.core.pruneRuns(worker.runtime, { olderThanMs: HOUR_MS }));

async function sweep(worker: Worker, sweeping: Promise<{ failures: { error: unknown }[] }>): Promise<void> {
  try {
    for (const { error } of (await sweeping).failures) worker.expect(error, "store-unavailable", "run-closed");
  } catch (error) {
    worker.expect(error, "store-unavailable");
  }
}
