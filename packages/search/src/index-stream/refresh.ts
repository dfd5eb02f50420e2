import { isOncewardError, type OncewardError, type RunRef, type Runtime } from "@onceward/core";
import { environmentOf, type Journal, parseRunStream } from "@onceward/core/adapter";
import { supersedes } from "../entry.ts";
import type { UnreadableRun } from "../read-run.ts";
import { runReader } from "../scan.ts";
import type { Progress } from "../survey.ts";
import type { IndexLog } from "./index-log.ts";

/** A cursor is saved for its own sake only if that spares the next search this many names. */
const WORTH_A_CURSOR = 1_000;

export interface Refreshed {
  failures: UnreadableRun[];
  /** Whether the stream now has all that the log's catalog has. */
  isSaved: boolean;
  /** Why the store would not take the index. */
  refusal?: OncewardError;
}

/** A store that is full, or that this user may only read, can still be searched. Any other failure is thrown again. */
export function asRefusal(error: unknown): OncewardError {
  if (isOncewardError(error, "store-misconfigured") || isOncewardError(error, "store-full")) return error;
  throw error;
}

/** Brings an index that has been read up to date: reads each run that has grown, or whose status time has changed. */
export async function refresh(runtime: Runtime, log: IndexLog, progress: Progress): Promise<Refreshed> {
  const journal = log.journal as Required<Journal>;
  const read = runReader(runtime, true, progress);
  const failures = new Map<string, UnreadableRun>();
  // Keys that open no run and no index are the wrong ones, and would write an index that the right ones cannot read.
  let mayWrite = log.next > 0;
  let hasNews = false;
  let refusal: OncewardError | undefined;

  async function save(write: () => Promise<void>): Promise<void> {
    if (!mayWrite || refusal) return;
    await write().catch((error) => {
      refusal = asRefusal(error);
    });
  }

  async function readAgain(runs: (RunRef & { length: number })[]): Promise<void> {
    for await (const { parts, failure } of read(runs)) {
      const { run } = parts[0];
      const key = JSON.stringify([run.tenant, run.runId]);
      if (failure) failures.set(key, failure);
      else failures.delete(key);
      const known = log.catalog.get(run);
      if (known && !supersedes(run, known.run)) continue;
      hasNews = true;
      if (!failure && !mayWrite) {
        mayWrite = true;
        // All the runs so far were unreadable, and have no rows.
        for (const { run } of log.catalog.runsOf())
          await save(() => log.write({ run, offset: 0, rows: [], text: () => Buffer.alloc(0) }));
      }
      for (const part of parts) {
        log.catalog.add(part);
        await save(() => log.write(part));
      }
    }
  }

  const now = environmentOf(runtime).now();
  await readAgain(
    log.catalog
      .runsOf()
      .filter(({ run }) => run.staleAt <= now)
      .map(({ run }) => run),
  );

  let { cursor } = log;
  let named = 0;
  for (let more = true; more; ) {
    progress.signal?.throwIfAborted();
    const page = await journal.changes({ prefix: "run/", cursor: cursor || undefined });
    const grown = page.streams.flatMap(({ stream, length }) => {
      const ref = parseRunStream(stream);
      return ref && length > (log.catalog.get(ref)?.run.length ?? 0) ? [{ ...ref, length }] : [];
    });
    await readAgain(grown);
    named += page.streams.length;
    ({ cursor, more } = page);
  }

  if (hasNews || (named >= WORTH_A_CURSOR && cursor !== log.cursor)) await save(() => log.flush(cursor));
  log.cursor = cursor;
  return { failures: [...failures.values()], isSaved: mayWrite && !refusal, refusal };
}
