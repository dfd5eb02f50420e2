import { OncewardError } from "../errors/onceward-error.ts";
import type { Journal, JournalEntry } from "../ports/journal.ts";
import { type Append, BatchWriter, type JournalAccess, type Request } from "./batch-writer.ts";

const TRIMMABLE_AFTER_MS = 60_000;
const MAX_IDLE_MS = 10_000;

/** How a register's value is stored. */
export interface RegisterFormat<Value> {
  initial: Value;
  /** The record must hold the nonce, by which a writer knows its own. */
  encode(value: Value, nonce: string): string;
  /** Gets only the last record of a read. What it throws reaches those who asked. */
  decode(record: string): Value;
}

/** What a transaction works on. It replaces `value`, and never changes it in place. */
export interface RegisterDraft<Value> {
  value: Value;
  readonly now: number;
  /** Where its record would go. */
  readonly position: number;
}

/** A value that processes share. Each record of its stream holds all of it, and the last one counts. */
export interface Register<Value> {
  /**
   * Runs a pure transaction on the latest value, again if another process wrote first. Its answer rests on an append,
   * or on a fresh read if the value is as it was. A `background` one does not keep the process alive.
   */
  submit<Answer>(transaction: (draft: RegisterDraft<Value>) => Answer, background?: boolean): Promise<Answer>;
  /** Drops old records, as `Journal.prune` does. Position `last` must have been written at least a minute ago. */
  trim(last: number, tombstone: string): Promise<void>;
}

export class RegisterWriter<Value> extends BatchWriter<RegisterDraft<Value>> implements Register<Value> {
  readonly #format: RegisterFormat<Value>;
  #value: Value;
  #next = 0;

  constructor(access: JournalAccess, stream: string, format: RegisterFormat<Value>) {
    super(access, stream);
    this.#format = format;
    this.#value = format.initial;
    this.confirmedAt = -Infinity;
  }

  trim(last: number, tombstone: string): Promise<void> {
    return this.access.journal.prune(this.stream, last, tombstone);
  }

  protected begin(now: number): RegisterDraft<Value> {
    return { value: this.#value, now, position: this.#next };
  }

  protected isStale(ageMs: number): boolean {
    return ageMs > MAX_IDLE_MS;
  }

  protected fill(draft: RegisterDraft<Value>, batch: readonly Request<RegisterDraft<Value>>[]): (() => void)[] {
    return batch.map(({ transaction, resolve, reject }) => {
      const { value } = draft;
      try {
        const answer = transaction(draft);
        return () => resolve(answer);
      } catch (error) {
        draft.value = value;
        return () => reject(error);
      }
    });
  }

  protected encode({ value, position }: RegisterDraft<Value>): Append | undefined {
    if (value === this.#value) return undefined;
    return { position, record: this.#format.encode(value, this.access.environment.randomUUID()), open: false };
  }

  protected adopt({ value, now }: RegisterDraft<Value>): void {
    this.#assertNotTrimmed();
    this.#value = value;
    this.#next++;
    this.confirmedAt = now;
  }

  protected async catchUp(journal: Journal, ownRecord?: string): Promise<boolean> {
    const askedAt = this.access.environment.now();
    let last: JournalEntry | undefined;
    let found = false;
    for await (last of journal.read(this.stream, this.#next)) found ||= last.record === ownRecord;
    if (found) this.#assertNotTrimmed();
    if (last) {
      this.#value = this.#format.decode(last.record);
      this.#next = last.position + 1;
    }
    this.confirmedAt = askedAt;
    return found;
  }

  /** A process that was frozen for so long may have written into a gap that trimming left, where nobody reads. */
  #assertNotTrimmed(): void {
    if (this.access.environment.now() - this.confirmedAt < TRIMMABLE_AFTER_MS) return;
    throw new OncewardError(
      "store-unavailable",
      `An append to ${JSON.stringify(this.stream)} took too long. Try again.`,
    );
  }
}
