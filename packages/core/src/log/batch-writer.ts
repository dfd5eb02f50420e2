import { OncewardError } from "../errors/onceward-error.ts";
import type { Journal } from "../ports/journal.ts";
import { backoffMs, sleep } from "../time/deadline.ts";
import { type Environment, MAX_DELAY_MS } from "../time/environment.ts";

/** The same journal twice: the timers of `backgroundJournal` do not keep the process alive. */
export interface JournalAccess {
  environment: Environment;
  journal: Journal;
  backgroundJournal: Journal;
}

/** A transaction that waits for its turn. */
export interface Request<Draft> {
  transaction(draft: Draft): unknown;
  background: boolean;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/** What a draft comes to. */
export interface Append {
  position: number;
  record: string;
  open: boolean;
  after?: string | undefined;
}

const MAX_QUEUED = 100_000;
const MAX_BATCH = 1_000;
const MAX_LOST_RACES = 200;
const RACES_WITHOUT_BACKOFF = 3;
// A writer is busy after this many appends with no longer gap than this between them.
const BUSY_STREAK = 8;
const STREAK_GAP_MS = 250;

/** Appends to one stream, whatever its records hold. Transactions that wait together share a record. */
export abstract class BatchWriter<Draft> {
  protected readonly access: JournalAccess;
  protected readonly stream: string;
  /** When the journal was last asked something that confirmed the stream's end. */
  protected confirmedAt = 0;
  protected isDraining = false;
  #queue: Request<Draft>[] = [];
  #inBackground = false;
  #streak = 0;

  constructor(access: JournalAccess, stream: string) {
    this.access = access;
    this.stream = stream;
  }

  /** An empty draft on what is known of the stream. */
  protected abstract begin(now: number): Draft;
  /** Whether that knowledge is too old to append on. */
  protected abstract isStale(ageMs: number): boolean;
  /** Runs as many transactions as fit in one record, and returns for each a function that hands on its answer. */
  protected abstract fill(draft: Draft, batch: readonly Request<Draft>[]): (() => void)[];
  /** Nothing, if the draft changes nothing. */
  protected abstract encode(draft: Draft): Append | undefined;
  /** Takes on a draft that the journal has just accepted. */
  protected abstract adopt(draft: Draft, record: string): void;
  /** Reads what is new, and says whether `ownRecord` was among it. */
  protected abstract catchUp(journal: Journal, ownRecord?: string): Promise<boolean>;
  /** Whatever must be durable before each try to append this draft. */
  protected prepare(_draft: Draft, _journal: Journal): Promise<void> | undefined {
    return undefined;
  }
  /** Hears of each draft that this writer wrote. */
  protected appended(_draft: Draft): void {}
  /** How long a busy writer should now keep quiet, so that a slower one can win a position. */
  protected quietMs(): number | undefined {
    return undefined;
  }

  /**
   * Runs a transaction on the stream's latest state. Its answer, or its throw, is handed on only when that state is
   * proved current: by the append of the record, or by a fresh read if there was nothing to append.
   */
  submit<Answer>(transaction: (draft: Draft) => Answer, background = false): Promise<Answer> {
    if (this.#queue.length >= MAX_QUEUED) {
      return Promise.reject(new OncewardError("limit-exceeded", "Too many calls wait on one run. Send fewer at once."));
    }
    const answer = new Promise<Answer>((resolve, reject) => {
      this.#queue.push({ transaction, background, resolve: resolve as (answer: unknown) => void, reject });
    });
    if (!this.isDraining) void this.#drain();
    if (background || !this.#inBackground) return answer;
    // The work ahead of this caller holds no timer that would keep the process alive for it.
    return answer.finally(this.access.environment.setTimer(() => {}, MAX_DELAY_MS));
  }

  async #drain(): Promise<void> {
    this.isDraining = true;
    // Lets the calls that were made together with this one join its record.
    await undefined;
    while (this.#queue.length > 0) {
      const quietMs = this.#streak >= BUSY_STREAK && this.quietMs();
      if (quietMs) {
        this.#streak = 0;
        await sleep(this.access.environment, quietMs);
      }
      const batch = this.#queue.splice(0, MAX_BATCH);
      this.#inBackground = batch.every(({ background }) => background) && this.#queue.length === 0;
      try {
        await this.#commit(batch, this.#inBackground ? this.access.backgroundJournal : this.access.journal);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.isDraining = false;
    this.#inBackground = false;
  }

  async #commit(batch: Request<Draft>[], journal: Journal): Promise<void> {
    const { environment } = this.access;
    let fresh = false;

    for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
      const now = environment.now();
      const draft = this.begin(now);
      const ageMs = now - this.confirmedAt;
      const answers = !fresh && this.isStale(Math.abs(ageMs)) ? [] : this.fill(draft, batch);
      const append = this.encode(draft);

      let stands = fresh;
      if (append) {
        const { position, record, open, after } = append;
        const preparing = this.prepare(draft, journal);
        if (preparing) await preparing;
        stands = (await journal.append(this.stream, position, record, open, after)) === "appended";
        if (stands) {
          this.#streak = ageMs < STREAK_GAP_MS ? this.#streak + 1 : 0;
          this.adopt(draft, record);
        } else {
          const rest = lost - RACES_WITHOUT_BACKOFF;
          if (rest >= 0) await sleep(environment, backoffMs(environment, rest, 50), { background: this.#inBackground });
          // "Taken" may be by this very record, if the reply to an earlier try was lost.
          stands = await this.catchUp(journal, record);
        }
        if (stands) this.appended(draft);
      } else if (!fresh) {
        await this.catchUp(journal);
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
      `Others kept writing to ${JSON.stringify(this.stream)} first. Try again, with fewer workers on one run.`,
    );
  }
}
