import { listRuns, type RunRef } from "@onceward/core";
import PQueue from "p-queue";
import { SECOND } from "./backoff.ts";
import type { Context } from "./context.ts";
import type { Notice } from "./notice.ts";
import { ToolQueues } from "./recovery.ts";
import { Listing } from "./streams/listing.ts";
import { openStreams } from "./streams/open-streams.ts";
import { type Mark, OUTBOX_PREFIX, Outbox, tenantOfOutbox } from "./streams/outbox.ts";
import { Waits, waitsPrefix } from "./streams/waits.ts";
import { storeFailure } from "./watch-error.ts";
import { type RunServices, WatchedRun } from "./watched-run.ts";

const READS_AT_ONCE = 8;
const REFRESHES_PER_SWEEP = 5;
/** Open waits matter only when their runs have closed unseen, which is rare. */
const SWEEPS_PER_WAITS_PAGE = 10;
/** How long a mark stays after it was dealt with, so that every other worker sees it too. */
const LINGER_MS = 5 * SECOND;

/** Why a run is read. The higher go first. */
const Cause = { refresh: 0, found: 1, due: 2, woken: 3 } as const;
type Cause = (typeof Cause)[keyof typeof Cause];

interface Entry {
  run: WatchedRun;
  /** The last round of the listing in which it was open, or else the one in which it was found. */
  round: number;
  /** Of the read that is still to begin. */
  queued?: Cause | undefined;
  isReading: boolean;
}

/** Finds the runs that need attention, and decides which of them to read now. */
export class Sweeper {
  readonly #context: Context;
  readonly #services: RunServices;
  readonly #reads = new PQueue({ concurrency: READS_AT_ONCE });
  /** The longest unread come first. */
  readonly #entries = new Map<string, Entry>();
  readonly #outboxes = new Map<string, { outbox: Outbox; seen?: readonly Mark[]; seenAt: number }>();
  readonly #openRuns: Listing<RunRef>;
  readonly #openWaits: Listing<string>;
  #sweeps = 0;

  constructor(context: Context, post: (notice: Notice) => Promise<void>) {
    const { runtime, journal, tenant } = context;
    const wake = (run: WatchedRun) => this.#read(this.#entryOf(run.ref), Cause.woken);
    this.#context = context;
    this.#services = { context, queues: new ToolQueues(context), post, wake };
    this.#openWaits = openStreams(journal, waitsPrefix(tenant));
    this.#openRuns = new Listing(async (query) => {
      const { runs, cursor } = await listRuns(runtime, { tenant, open: true, ...query });
      return [runs, cursor];
    });
  }

  /** Starts the reads that are due, and does not wait for them. */
  async sweep(): Promise<void> {
    await this.#readOutboxes();
    this.#readWhatIsDue();
    await this.#findOpenRuns();
    if (this.#sweeps % SWEEPS_PER_WAITS_PAGE === 0) await this.#findOpenWaits();
    this.#sweeps++;
    this.clearOutboxes(Math.max(LINGER_MS, 2 * this.#context.intervalMs));
  }

  /** Clears the marks that have been dealt with, if this worker first saw them so long ago. */
  clearOutboxes(lingerMs: number): void {
    const { environment, stopping, tasks } = this.#context;
    for (const { outbox, seenAt } of this.#outboxes.values()) {
      const handled = outbox.run && this.#entries.get(keyOf(outbox.run))?.run.handledMarks;
      if (handled !== outbox.marks || environment.now() < seenAt + lingerMs) continue;
      const clear = async () => stopping.aborted || outbox.clear(handled);
      tasks.add(this.#reads.add(clear), outbox.run);
    }
  }

  async #readOutboxes(): Promise<void> {
    const { journal, tenant } = this.#context;
    const open = new Set<string>();
    for await (const page of openStreams(journal, OUTBOX_PREFIX).next()) {
      const streams = page.filter((stream) => tenant === undefined || tenantOfOutbox(stream) === tenant);
      for (const stream of streams) open.add(stream);
      await this.#forEach(streams, (stream) => this.#readOutbox(stream));
    }
    for (const [stream, { outbox }] of this.#outboxes) {
      if (open.has(stream)) continue;
      this.#outboxes.delete(stream);
      if (outbox.run) this.#entryOf(outbox.run).run.outbox = undefined;
    }
  }

  async #readOutbox(stream: string): Promise<void> {
    const known = this.#outboxes.get(stream) ?? { outbox: new Outbox(this.#context, stream), seenAt: 0 };
    const { outbox } = known;
    this.#outboxes.set(stream, known);
    await outbox.catchUp();
    if (!outbox.run || outbox.marks === known.seen) return;
    known.seen = outbox.marks;
    known.seenAt = this.#context.environment.now();
    const entry = this.#entryOf(outbox.run);
    entry.run.outbox = outbox;
    this.#read(entry, Cause.woken);
  }

  #readWhatIsDue(): void {
    const now = this.#context.environment.now();
    let refreshes = 0;
    for (const entry of this.#entries.values()) {
      if (entry.queued !== undefined || entry.isReading) continue;
      if (entry.run.dueAt <= now) this.#read(entry, Cause.due);
      else if (entry.run.refreshAt <= now && refreshes++ < REFRESHES_PER_SWEEP) this.#read(entry, Cause.refresh);
    }
  }

  async #findOpenRuns(): Promise<void> {
    const round = this.#openRuns.rounds;
    for await (const page of this.#openRuns.next()) {
      if (this.#context.stopping.aborted) return;
      for (const ref of page) {
        const isNew = !this.#entries.has(keyOf(ref));
        const entry = this.#entryOf(ref);
        entry.round = round;
        if (isNew) this.#read(entry, Cause.found);
      }
    }
    if (this.#openRuns.rounds === round) return;

    for (const [key, entry] of this.#entries) {
      if (entry.round >= round || entry.queued !== undefined || entry.isReading) continue;
      if (entry.run.isAtRest) this.#entries.delete(key);
      else if (entry.round === round - 1) this.#read(entry, Cause.due);
    }
  }

  async #findOpenWaits(): Promise<void> {
    const known = new Set(Array.from(this.#entries.values(), ({ run }) => run.waitsStream));
    for await (const page of this.#openWaits.next()) {
      const unseen = page.filter((stream) => !known.has(stream));
      await this.#forEach(unseen, async (stream) => {
        const waits = new Waits(this.#context, stream);
        await waits.catchUp();
        if (waits.run && waits.calls.size > 0) this.#read(this.#entryOf(waits.run), Cause.found);
      });
    }
  }

  /** One stream that cannot be read does not keep the others waiting. */
  async #forEach(streams: string[], read: (stream: string) => Promise<void>): Promise<void> {
    const { stopping, report } = this.#context;
    const tasks = streams.map((stream) => async () => {
      if (!stopping.aborted) await read(stream).catch((error) => report(storeFailure(error)));
    });
    await this.#reads.addAll(tasks, { priority: Cause.woken });
  }

  #entryOf(ref: RunRef): Entry {
    let entry = this.#entries.get(keyOf(ref));
    if (!entry) {
      entry = { run: new WatchedRun(this.#services, ref), round: this.#openRuns.rounds, isReading: false };
      this.#entries.set(keyOf(ref), entry);
    }
    return entry;
  }

  /** A run is read by one task at a time. If it is being read, it is read once more afterwards. */
  #read(entry: Entry, cause: Cause): void {
    if (entry.queued !== undefined && entry.queued >= cause) return;
    entry.queued = cause;
    if (!entry.isReading) this.#enqueue(entry, cause);
  }

  #enqueue(entry: Entry, priority: Cause): void {
    const { stopping, tasks } = this.#context;
    const read = async () => {
      const cause = entry.queued;
      // A task with a higher priority has overtaken this one.
      if (cause === undefined || entry.isReading || stopping.aborted) return;
      entry.queued = undefined;
      entry.isReading = true;
      try {
        await entry.run.read(cause === Cause.refresh);
      } finally {
        entry.isReading = false;
        this.#entries.delete(keyOf(entry.run.ref));
        this.#entries.set(keyOf(entry.run.ref), entry);
        if (entry.queued !== undefined) this.#enqueue(entry, entry.queued);
      }
    };
    tasks.add(this.#reads.add(read, { priority }), entry.run.ref);
  }
}

const keyOf = ({ tenant, runId }: RunRef) => `${tenant.length}/${tenant}/${runId}`;
