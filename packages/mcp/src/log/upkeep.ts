import { inspect, pruneRuns } from "@onceward/core";
import { type OwedCall, runIdOf, WAITING } from "./ledger-state.ts";
import type { ServerLog } from "./server-log.ts";

const SWEEP_EVERY_MS = 60 * 60 * 1000;
// These few stay in the ledger, where a proxy of release 1 can find them too.
const WAITING_IN_LEDGER = 16;
const RUNS_PER_ROLL_OVER = 100;
const MAX_SKIPPED_RUNS = 100;

/** The work that keeps a write's cost from growing. It runs behind the calls, and what fails is made up for later. */
export class Upkeep {
  readonly #log: ServerLog;
  readonly #queued = new Set<string>();
  #done: Promise<unknown> = Promise.resolve();
  #sweptAt = 0;

  constructor(log: ServerLog) {
    this.#log = log;
  }

  /** Queues whatever is due. */
  tidy(rolled = false): void {
    const { environment, limits, ledger } = this.#log;
    if (rolled || environment.now() - this.#sweptAt >= Math.min(SWEEP_EVERY_MS, limits.replayForMs)) {
      this.#sweptAt = environment.now();
      this.#later("sweep", () => this.#sweep().then(() => this.#shelve()));
    }
    if (ledger.lastKnown.owed.filter(isWaiting).length > WAITING_IN_LEDGER) this.#later("shelve", () => this.#shelve());
    if (rolled && limits.keepMs < Infinity) this.#later("prune", () => this.#prune());
  }

  async flush(): Promise<void> {
    await this.#done;
  }

  #later(name: string, work: () => Promise<void>): void {
    if (this.#queued.has(name)) return;
    this.#queued.add(name);
    this.#done = this.#done
      .then(() => {
        this.#queued.delete(name);
        return work();
      })
      .catch(() => {});
  }

  /** Forgets stale calls, and sorts out those that cannot hold a write back. */
  async #sweep(): Promise<void> {
    const log = this.#log;
    const { ledger } = log;
    const succeeded = new Set<string>();
    // Until then whoever took a call up may still be trying to start it.
    const isIdle = ({ at }: OwedCall) => log.environment.now() - at > 2 * log.limits.busyForMs;
    for (const owed of (await ledger.read()).owed) {
      const { call, at } = owed;
      if (log.succeeded.has(call)) succeeded.add(call);
      if (ledger.held.has(call) || (!log.isOld(at) && (isWaiting(owed) || succeeded.has(call)))) continue;
      const details = await log.detailsOf(owed);
      if (log.isOld(at) && (await log.isStale(owed, details))) await ledger.forget(owed);
      else if (details?.status === "succeeded" && !(await log.isInDoubt(owed))) succeeded.add(call);
      else if (details?.status === "awaiting-approval" && !isWaiting(owed) && isIdle(owed)) {
        await ledger.markWaiting(owed);
      }
    }
    log.succeeded = succeeded;
  }

  /** Moves the oldest calls that await approval out of the ledger. Each is in its new place before it leaves the old. */
  async #shelve(): Promise<void> {
    const log = this.#log;
    const { ledger, waitingList } = log;
    const shelve = async (owed: OwedCall) => {
      if (await waitingList.add(owed)) await ledger.noteShelved(owed);
    };
    const surplus = ledger.lastKnown.owed.filter(isWaiting).slice(0, -WAITING_IN_LEDGER);
    await Promise.all(surplus.map(shelve));
    // Each time, one stream of the list is rid of the requests that nobody came back for.
    for (const owed of surplus[0] ? await waitingList.near(surplus[0].action) : []) {
      if (log.isOld(owed.at) && (await log.isStale(owed, await log.detailsOf(owed)))) await waitingList.remove(owed);
    }
  }

  /** Runs age in the order of their numbers, so pruning goes on where it stopped, and stops at the first young one. */
  async #prune(): Promise<void> {
    const log = this.#log;
    const { keepMs } = log.limits;
    const { run: current, pruning = { next: 1, skipped: [] } } = log.ledger.lastKnown;
    const isYoung = (at: number | undefined) => at !== undefined && log.environment.now() - at < keepMs;
    const isGone = async (run: number) => {
      const { failures } = await pruneRuns(log.runtime, {
        tenant: log.tenant,
        runIds: [runIdOf(run)],
        olderThanMs: keepMs,
      });
      const { head, pruned } = await inspect(log.trajectoryOf({ run }));
      return failures.length === 0 && (head === null || pruned);
    };

    let { next, lastCallAt } = pruning;
    const [retried, ...skipped] = pruning.skipped;
    if (retried !== undefined && !(await isGone(retried).catch(() => false))) skipped.push(retried);
    for (const end = Math.min(current.number, next + RUNS_PER_ROLL_OVER); next < end && !isYoung(lastCallAt); ) {
      const run = next;
      // A run that cannot be read must not keep those after it for ever.
      const found = await inspect(log.trajectoryOf({ run })).catch(() => undefined);
      lastCallAt = found?.receipts.at(-1)?.sealedAt;
      if (isYoung(lastCallAt)) break;
      if (!(await isGone(run).catch(() => false))) skipped.push(run);
      next++;
      lastCallAt = undefined;
    }
    const progress = { next, ...(lastCallAt && { lastCallAt }), skipped: skipped.slice(-MAX_SKIPPED_RUNS) };
    if (JSON.stringify(progress) !== JSON.stringify(pruning)) await log.ledger.notePruning(progress);
  }
}

const isWaiting = ({ holder }: OwedCall) => holder === WAITING;
