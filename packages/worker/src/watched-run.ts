import { listPending, openTrajectory, type PendingCall, type RunRef } from "@onceward/core";
import { surveyRun } from "@onceward/core/adapter";
import { assess } from "./assess.ts";
import { backoffMs, MINUTE, SECOND } from "./backoff.ts";
import type { Context } from "./context.ts";
import type { Notice } from "./notice.ts";
import { Recovery, type ToolQueues } from "./recovery.ts";
import type { Mark, Outbox } from "./streams/outbox.ts";
import { Waits } from "./streams/waits.ts";

const MAX_REFRESH_MS = 30 * SECOND;
const MAX_RETRY_MS = 5 * MINUTE;
/** A mark whose record has not come by then was left by a process that died. */
const MARK_TIMEOUT_MS = MINUTE;

/** What a watched run asks of its worker. */
export interface RunServices {
  context: Context;
  queues: ToolQueues;
  /** Resolves once the notice is in the store. */
  post(notice: Notice): Promise<void>;
  /** Has the run read again, soon. */
  wake(run: WatchedRun): void;
}

/** One run that a worker keeps an eye on. All of this can be lost: the store has what matters. */
export class WatchedRun {
  readonly ref: RunRef;
  outbox: Outbox | undefined;
  /** The marks that have been dealt with, so that the outbox may be cleared of them. */
  handledMarks: readonly Mark[] | undefined;
  /** When time alone makes it worth reading. */
  dueAt = 0;
  /** When to check whether a process that marks no outbox has changed it. */
  refreshAt = 0;
  readonly #services: RunServices;
  readonly #waits: Waits;
  readonly #recovery: Recovery;
  #length = -1;
  #changedAt = 0;
  #failures = 0;
  /** Nothing but its own log and the clock can change what it needs. */
  #isSelfContained = false;
  #posted = new Set<string>();

  constructor(services: RunServices, ref: RunRef) {
    this.ref = ref;
    this.#services = services;
    this.#waits = Waits.of(services.context, ref);
    this.#recovery = new Recovery(services.context, services.queues, ref);
  }

  /** It can be forgotten once it is no longer open. */
  get isAtRest(): boolean {
    return this.#waits.calls.size === 0 && !this.outbox && !this.#recovery.isUnderWay;
  }

  get waitsStream(): string {
    return this.#waits.stream;
  }

  /** With `ifChanged`, a run that is as it was costs one read. */
  async read(ifChanged: boolean): Promise<void> {
    const { environment, intervalMs } = this.#services.context;
    try {
      const canSkip = ifChanged && this.#isSelfContained && (await this.#survey([])).length === this.#length;
      if (!canSkip) await this.#attend();
      this.#failures = 0;
      const now = environment.now();
      this.refreshAt = now + Math.max(intervalMs, Math.min((now - this.#changedAt) / 2, MAX_REFRESH_MS));
    } catch (error) {
      this.dueAt = this.refreshAt = environment.now() + backoffMs(++this.#failures, MAX_RETRY_MS);
      throw error;
    }
  }

  async #attend(): Promise<void> {
    const { context, wake } = this.#services;
    const { ref: run } = this;
    const waits = this.#waits.calls;
    // In this order, the run is never older than what the outbox and other workers have said about it.
    const marks = this.outbox?.marks ?? [];
    const marked = new Set(marks.flatMap(({ calls }) => calls));
    await this.#waits.catchUp();
    const { length } = await this.#survey([]);
    const pending = await this.#pending();
    const named = [...waits.keys(), ...marked, ...pending.map(({ toolCallId }) => toolCallId)];
    const { length: latestLength, receipts } = await this.#survey(named);

    const now = context.environment.now();
    const hasChanged = length !== this.#length;
    const isLeftToItsWorker = pending.length === 0 && receipts.some(({ status }) => status === "running");
    const recovers = !isLeftToItsWorker && this.#recovery.isDue(pending, hasChanged || pending.length === 0);
    const isRecovering = recovers || this.#recovery.isUnderWay;
    const { stalledAfterMs } = context;
    const assessment = assess({ run, now, receipts, pending, waits, marked, stalledAfterMs, isRecovering });

    // A wait is recorded before it is announced, and forgotten only after its end is, so a crash loses no `settled`.
    const begun = assessment.changes.filter(([, wait]) => wait);
    const ended = assessment.changes.filter(([, wait]) => !wait);
    if (!(await this.#waits.record(run, begun))) return wake(this);
    await this.#post(assessment.notices);
    if (!(await this.#waits.record(run, ended))) return wake(this);

    const haveLanded = marks.every(({ position, at }) => position < length || Math.abs(now - at) > MARK_TIMEOUT_MS);
    this.handledMarks = haveLanded && !assessment.needsWorker ? marks : undefined;
    this.#length = length;
    if (hasChanged) this.#changedAt = now;
    this.#isSelfContained = pending.length > 0 && pending.length >= waits.size;
    const retryAt = isRecovering || isLeftToItsWorker ? Infinity : this.#recovery.retryAt;
    this.dueAt = haveLanded && latestLength === length ? Math.min(assessment.dueAt, retryAt) : now;
    if (recovers) context.tasks.add(this.#recover(pending, length), run);
  }

  async #recover(pending: PendingCall[], length: number): Promise<void> {
    let isAsItWas = false;
    try {
      await this.#recovery.start(pending);
      if (this.#services.context.stopped.aborted) return;
      // The usual case, in which recovery had nothing to do, needs no second reading.
      isAsItWas = pending.every(({ kind }) => kind === "approval") && (await this.#survey([])).length === length;
    } finally {
      if (!isAsItWas) this.#services.wake(this);
    }
  }

  async #post(notices: Notice[]): Promise<void> {
    for (const notice of notices) if (!this.#posted.has(notice.id)) await this.#services.post(notice);
    this.#posted = new Set(notices.map(({ id }) => id));
  }

  #survey(toolCallIds: string[]) {
    const { tenant, runId } = this.ref;
    return surveyRun(openTrajectory(this.#services.context.runtime, runId, { tenant }), toolCallIds);
  }

  async #pending(): Promise<PendingCall[]> {
    const { items, failures } = await listPending(this.#services.context.runtime, this.ref);
    if (failures[0]) throw failures[0].error;
    return items;
  }
}
