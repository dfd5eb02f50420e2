import { OncewardError } from "../errors/onceward-error.ts";
import type { Link } from "../format/chain.ts";
import { encodeRecord, nonceOf, RECORD_BUDGET_BYTES } from "../format/record.ts";
import type { Journal } from "../ports/journal.ts";
import { type Append, BatchWriter, type JournalAccess, type Request } from "./batch-writer.ts";
import { Draft, type Fold } from "./draft.ts";
import { Replica } from "./replica.ts";

// A store may hand out the positions of a pruned run again. Pruning waits two minutes at least, so one is safe.
const MAX_IDLE_MS = 60_000;

export interface WriterHooks<State> {
  /** Hears of each record that is confirmed, whoever wrote it. */
  onRecord?(links: Link[], state: State): void;
  /** Is awaited before each try to append a record, which fails if this does. */
  beforeAppend?: ((draft: Draft<State>, journal: Journal) => Promise<void> | undefined) | undefined;
  /** Hears of each record that this writer wrote. */
  onAppended?: ((draft: Draft<State>) => void) | undefined;
  /** How long a busy writer should now keep quiet, so that a slower one can win a position. */
  quietMs?(state: State): number;
}

/** Appends to one hash chain. A transaction must be pure, because it runs again whenever its draft loses. */
export class Writer<State> extends BatchWriter<Draft<State>> {
  readonly replica: Replica<State>;
  /** Called whenever the replica may have changed. */
  readonly listeners = new Set<() => void>();
  /** How many running tools rely on it to hear of their cancellation. */
  runningTools = 0;
  readonly #hooks: WriterHooks<State>;

  constructor(access: JournalAccess, stream: string, fold: Fold<State>, hooks: WriterHooks<State> = {}) {
    super(access, stream);
    this.#hooks = hooks;
    this.replica = new Replica(stream, fold);
  }

  get inUse(): boolean {
    return this.isDraining || this.listeners.size > 0 || this.runningTools > 0;
  }

  protected begin(now: number): Draft<State> {
    return new Draft(this.replica, now);
  }

  protected isStale(ageMs: number): boolean {
    return this.replica.cursor.next > 0 && ageMs > MAX_IDLE_MS;
  }

  protected fill(draft: Draft<State>, batch: readonly Request<Draft<State>>[]): (() => void)[] {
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

  protected encode(draft: Draft<State>): Append | undefined {
    if (draft.links.length === 0) return undefined;
    const { next: position, lastRecord } = this.replica.cursor;
    const record = encodeRecord(this.access.environment.randomUUID(), draft.links);
    return { position, record, open: this.replica.fold.isOpen(draft.state), after: lastRecord && nonceOf(lastRecord) };
  }

  protected adopt(draft: Draft<State>, record: string): void {
    this.replica.adopt(draft, record);
    this.#hooks.onRecord?.(draft.links, draft.state);
    this.#confirm(draft.now);
  }

  protected override prepare(draft: Draft<State>, journal: Journal): Promise<void> | undefined {
    return this.#hooks.beforeAppend?.(draft, journal);
  }

  protected override appended(draft: Draft<State>): void {
    this.#hooks.onAppended?.(draft);
  }

  protected override quietMs(): number | undefined {
    return this.#hooks.quietMs?.(this.replica.state);
  }

  protected async catchUp(journal: Journal, ownRecord?: string): Promise<boolean> {
    const askedAt = this.access.environment.now();
    const before = this.replica.cursor;
    let found = false;
    await this.replica.catchUp(journal, (links, record) => {
      this.#hooks.onRecord?.(links, this.replica.state);
      found ||= record === ownRecord;
    });
    if (this.replica.cursor === before) this.confirmedAt = askedAt;
    else this.#confirm(askedAt);
    return found;
  }

  #confirm(asOf: number): void {
    this.confirmedAt = asOf;
    for (const listener of this.listeners) listener();
  }
}
