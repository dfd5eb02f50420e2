import { OncewardError, type Runtime } from "@onceward/core";
import { environmentOf, journalOf } from "@onceward/core/adapter";
import type { Scope, Survey } from "../survey.ts";
import { IndexLog, IndexReplaced } from "./index-log.ts";
import { isUnreadable } from "./record.ts";
import { asRefusal, refresh } from "./refresh.ts";
import { compact } from "./rewrite.ts";

const MAX_WAITING = 256;
const MAX_RESTARTS = 5;
/** After this long the index is read afresh, which bounds how long a restore of the store can go unseen. */
const KEEP_MS = 60_000;

/** What a runtime's searches share. They take turns, so that no two read the same runs. */
interface Shared {
  turn: Promise<unknown>;
  waiting: number;
  kept?: { log: IndexLog; readAt: number };
}

const byRuntime = new WeakMap<Runtime, Shared>();

/** Only a journal that lists its changes can keep an index up to date. */
export const canBeIndexed = (runtime: Runtime) => journalOf(runtime).changes !== undefined;

export async function inTurn<T>(
  runtime: Runtime,
  signal: AbortSignal | undefined,
  work: (shared: Shared) => Promise<T>,
): Promise<T> {
  const shared = byRuntime.get(runtime) ?? { turn: Promise.resolve(), waiting: 0 };
  byRuntime.set(runtime, shared);
  if (shared.waiting >= MAX_WAITING) {
    throw new OncewardError("store-unavailable", `${MAX_WAITING} searches are already waiting. Try again later.`);
  }
  shared.waiting++;
  const result = shared.turn.then(() => {
    signal?.throwIfAborted();
    return work(shared);
  });
  shared.turn = result.catch(() => {}).finally(() => shared.waiting--);
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    result.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Reads the index, brings it up to date and tidies it. `refusal` is why the store would not take the writes. */
export async function surveyIndex(
  runtime: Runtime,
  shared: Shared,
  scope: Scope,
): Promise<Omit<Survey, "source"> & { refusal?: OncewardError }> {
  const journal = journalOf(runtime);
  const now = environmentOf(runtime).now();
  for (let restarts = 0; ; restarts++) {
    const { kept } = shared;
    const canReuse = kept && now - kept.readAt < KEEP_MS && (scope.text === undefined || scope.text === kept.log.text);
    const { log, readAt } = canReuse ? kept : { log: new IndexLog(journal, scope.text), readAt: now };
    shared.kept = undefined;
    try {
      await log.catchUp();
      const { failures, isSaved, refusal } = await refresh(runtime, log, scope);
      const runs = log.catalog.runsOf(scope.tenants);
      const answer = { runs, failures: failures.filter(({ tenant }) => scope.tenants?.includes(tenant) ?? true) };
      if (!isSaved) return { ...answer, refusal };
      if (log.needsCompacting) return { ...answer, refusal: await compact(journal).then(() => undefined, asRefusal) };
      shared.kept = { log, readAt };
      return answer;
    } catch (error) {
      // What was kept does not fit a store that has been restored.
      const isWorthRestarting = error instanceof IndexReplaced || (canReuse && isUnreadable(error));
      if (!isWorthRestarting || restarts === MAX_RESTARTS) throw error;
    }
  }
}
