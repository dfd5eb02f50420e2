import { Readable } from "node:stream";
import { listRuns, type RunRef, type Runtime } from "@onceward/core";
import { Catalog } from "./catalog.ts";
import { type Reading, RUNS_AT_ONCE, readRun, type UnreadableRun } from "./read-run.ts";
import type { Progress, Scope, Survey } from "./survey.ts";

/** Gives a function that reads runs a few at a time, and counts all that it has read as progress. */
export function runReader(runtime: Runtime, withText: boolean, { signal, onProgress }: Progress) {
  let count = 0;
  return async function* (runs: AsyncIterable<RunRef & { length?: number }> | Iterable<RunRef & { length?: number }>) {
    const read = (run: RunRef & { length?: number }) => readRun(runtime, run, run.length ?? 0, withText);
    for await (const reading of Readable.from(runs).map(read, { concurrency: RUNS_AT_ONCE })) {
      signal?.throwIfAborted();
      count++;
      await onProgress?.(count);
      yield reading as Reading;
    }
  };
}

/** Reads every run of the tenants, and writes nothing. */
export async function scan(runtime: Runtime, scope: Scope): Promise<Survey> {
  const catalog = new Catalog(scope.text);
  const failures: UnreadableRun[] = [];
  const read = runReader(runtime, scope.text !== undefined, scope);
  for await (const { parts, failure } of read(everyRun(runtime, scope.tenants))) {
    for (const part of parts) catalog.add(part);
    if (failure) failures.push(failure);
  }
  return { runs: catalog.runsOf(), source: "scan", failures };
}

async function* everyRun(runtime: Runtime, tenants: Scope["tenants"]): AsyncGenerator<RunRef> {
  for (const tenant of tenants ?? [undefined]) {
    let cursor: string | undefined;
    do {
      const page = await listRuns(runtime, { tenant, cursor, limit: 1_000 });
      yield* page.runs;
      cursor = page.cursor;
    } while (cursor !== undefined);
  }
}
