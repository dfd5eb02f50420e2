import { OncewardError } from "../errors/onceward-error.ts";
import type { Link } from "../format/chain.ts";
import { encodeRecord, nonceOf, RECORD_BUDGET_BYTES } from "../format/record.ts";
import type { Journal } from "../ports/journal.ts";
import { backoffMs, sleep } from "../time/deadline.ts";
import { type Environment, MAX_DELAY_MS } from "../time/environment.ts";
import { Draft, type Fold } from "./draft.ts";
import { Replica } from "./replica.ts";

/** The same journal twice: the timers of `backgroundJournal` do not keep the process alive. */
export interface JournalAccess {
  environment: Environment;
  journal: Journal;
  backgroundJournal: Journal;
}

/** Pure, because it runs again whenever its draft loses. */
export type Transaction<State, Answer> = (draft: Draft<State>) => Answer;

interface Request<State> {
  transaction: Transaction<State, unknown>;
  background: boolean;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

// A store may hand out the positions of a pruned run again. Pruning waits an hour, so a minute is safe.
const MAX_IDLE_MS = 60_000;
const MAX_QUEUED = 100_000;
const MAX_BATCH = 1_000;
const MAX_LOST_RACES = 200;
const RACES_WITHOUT_BACKOFF = 3;
// A writer is busy after this many appends with no longer gap than this between them.
const BUSY_STREAK = 8;
const STREAK_GAP_MS = 250;

export interface WriterHooks<State> {
  /** Hears of each record that is confirmed, whoever wrote it. */
  onRecord?(links: Link[], state: State): void;
  /** Hears of each record that this writer wrote. */
  onAppended?: ((draft: Draft<State>) => void) | undefined;
  /** How long a busy writer should now keep quiet, so that a slower one can win a position. */
  quietMs?(state: State): number;
}

/** Appends to one stream. Transactions that wait together share a record. */
export class Writer<State> {
  readonly replica: Replica<State>;
  /** Called whenever the replica may have changed. */
  readonly listeners = new Set<() => void>();
  /** How many running tools rely on it to hear of their cancellation. */
  runningTools = 0;
  readonly #access: JournalAccess;
  readonly #hooks: WriterHooks<State>;
  #queue: Request<State>[] = [];
  #draining = false;
  #inBackground = false;
  #confirmedAt = 0;
  #streak = 0;

  constructor(access: JournalAccess, stream: string, fold: Fold<State>, hooks: WriterHooks<State> = {}) {
    this.#access = access;
    this.#hooks = hooks;
    this.replica = new Replica(stream, fold);
  }

  get inUse(): boolean {
    return this.#draining || this.listeners.size > 0 || this.runningTools > 0;
  }

  /**
   * Runs a transaction on the stream's latest state. Its answer, or its throw, is handed on only when that state is
   * proved current: by the append of the record, or by a fresh read if there was nothing to append.
   */
  submit<Answer>(transaction: Transaction<State, Answer>, background = false): Promise<Answer> {
    if (this.#queue.length >= MAX_QUEUED) {
      return Promise.reject(new OncewardError("limit-exceeded", "Too many calls wait on one run. Send fewer at once."));
    }
    const answer = new Promise<Answer>((resolve, reject) => {
      this.#queue.push({ transaction, background, resolve: resolve as (answer: unknown) => void, reject });
    });
    if (!this.#draining) void this.#drain();
    if (background || !this.#inBackground) return answer;
    // The work ahead of this caller holds no timer that would keep the process alive for it.
    return answer.finally(this.#access.environment.setTimer(() => {}, MAX_DELAY_MS));
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    // Lets the calls that were made together with this one join its record.
    await undefined;
    while (this.#queue.length > 0) {
      const quietMs = this.#streak >= BUSY_STREAK && this.#hooks.quietMs?.(this.replica.state);
      if (quietMs) {
        this.#streak = 0;
        await sleep(this.#access.environment, quietMs);
      }
      const batch = this.#queue.splice(0, MAX_BATCH);
      this.#inBackground = batch.every(({ background }) => background) && this.#queue.length === 0;
      try {
        await this.#commit(batch, this.#inBackground ? this.#access.backgroundJournal : this.#access.journal);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#draining = false;
    this.#inBackground = false;
  }

  async #commit(batch: Request<State>[], journal: Journal): Promise<void> {
    const { environment } = this.#access;
    const { replica } = this;
    let fresh = false;

    for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
      const now = environment.now();
      const { next: position, lastRecord } = replica.cursor;
      const draft = new Draft(replica, now);
      const idle = !fresh && position > 0 && Math.abs(now - this.#confirmedAt) > MAX_IDLE_MS;
      const answers = idle ? [] : fill(draft, batch);

      let stands = fresh;
      if (draft.links.length > 0) {
        const record = encodeRecord(environment.randomUUID(), draft.links);
        const open = replica.fold.isOpen(draft.state);
        stands =
          (await journal.append(replica.stream, position, record, open, lastRecord && nonceOf(lastRecord))) ===
          "appended";
        if (stands) {
          replica.adopt(draft, record);
          this.#hooks.onRecord?.(draft.links, draft.state);
          this.#streak = now - this.#confirmedAt < STREAK_GAP_MS ? this.#streak + 1 : 0;
          this.#confirm(now);
        } else {
          const rest = lost - RACES_WITHOUT_BACKOFF;
          if (rest >= 0) await sleep(environment, backoffMs(environment, rest, 50), { background: this.#inBackground });
          // "Taken" may be by this very record, if the reply to an earlier try was lost.
          stands = await this.#catchUp(journal, record);
        }
        if (stands) this.#hooks.onAppended?.(draft);
      } else if (!fresh) {
        await this.#catchUp(journal);
      }

      if (stands) {
        for (const answer of answers) answer();
        if (answers.length < batch.length) this.#queue = [...batch.slice(answers.length), ...this.#queue];
        return;
      }
      fresh = true;
    }
    throw new OncewardError(
      "store-unavailable",
      `Others kept writing to ${JSON.stringify(replica.stream)} first. Try again, with fewer workers on one run.`,
    );
  }

  /** Says whether `ownRecord` was among the new ones. */
  async #catchUp(journal: Journal, ownRecord?: string): Promise<boolean> {
    const askedAt = this.#access.environment.now();
    const before = this.replica.cursor;
    let found = false;
    await this.replica.catchUp(journal, (links, record) => {
      this.#hooks.onRecord?.(links, this.replica.state);
      found ||= record === ownRecord;
    });
    if (this.replica.cursor === before) this.#confirmedAt = askedAt;
    else this.#confirm(askedAt);
    return found;
  }

  #confirm(asOf: number): void {
    this.#confirmedAt = asOf;
    for (const listener of this.listeners) listener();
  }
}

/** Runs as many transactions as fit in one record, and returns for each a function that hands on its answer. */
function fill<State>(draft: Draft<State>, batch: readonly Request<State>[]): (() => void)[] {
  const answers: (() => void)[] = [];
  for (const { transaction, resolve, reject } of batch) {
    const { length } = draft.links;
    const { bytes } = draft;
    try {
      const answer = transaction(draft);
      if (draft.bytes <= RECORD_BUDGET_BYTES) {
        answers.push(() => resolve(answer));
        continue;
      }
      if (length === 0)
        throw new OncewardError("limit-exceeded", "A call's ids do not fit in a record. Use shorter ones.");
      draft.rollBack(length, bytes);
      break;
    } catch (error) {
      draft.rollBack(length, bytes);
      answers.push(() => reject(error));
    }
  }
  return answers;
}
