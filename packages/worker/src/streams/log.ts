import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";

const FORMAT = 1;
const MAX_LOST_RACES = 100;

/** A journal, and who writes to it. */
export interface LogAccess {
  journal: Journal;
  /** Makes this worker's records differ from all others, so that it can know its own. */
  workerId: string;
}

/** A stream of JSON records, which a subclass folds. Its reads and appends may overlap. */
export abstract class Log<Entry extends object> {
  readonly stream: string;
  readonly #access: LogAccess;
  #length = 0;

  constructor(access: LogAccess, stream: string) {
    this.#access = access;
    this.stream = stream;
  }

  /** How many records have been folded. */
  get length(): number {
    return this.#length;
  }

  protected abstract apply(entry: Entry): void;

  async catchUp(): Promise<void> {
    for await (const { position, record } of this.#access.journal.read(this.stream, this.#length)) {
      this.#fold(position, record);
    }
  }

  /** Appends unless someone else has since the last read. Either way the fold then has the record at that position. */
  protected async tryAppend(entry: Entry, open: boolean): Promise<boolean> {
    const { journal, workerId } = this.#access;
    const position = this.#length;
    const ours = JSON.stringify({ format: FORMAT, by: workerId, ...entry });
    if ((await journal.append(this.stream, position, ours, open)) === "appended") {
      this.#fold(position, ours);
      return true;
    }
    // "Taken" may be by this very record, if the reply to an earlier try was lost.
    let isOurs = false;
    for await (const found of journal.read(this.stream, position)) {
      isOurs ||= found.position === position && found.record === ours;
      this.#fold(found.position, found.record);
    }
    return isOurs;
  }

  /** Appends what `decide` makes of the fold, and asks it again after each lost race. */
  protected async update(decide: () => { entry: Entry; open: boolean } | undefined): Promise<void> {
    for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
      const decided = decide();
      if (!decided || (await this.tryAppend(decided.entry, decided.open))) return;
    }
    throw new OncewardError("store-unavailable", `Others kept writing to ${this.stream} first. Run fewer workers.`);
  }

  #fold(position: number, record: string): void {
    if (position < this.#length) return;
    this.apply(decode(this.stream, record) as Entry);
    this.#length = position + 1;
  }
}

function decode(stream: string, record: string): object {
  let entry: { format?: unknown } | undefined;
  try {
    entry = JSON.parse(record);
  } catch {
    // Refused below.
  }
  if (entry?.format === FORMAT) return entry;
  throw typeof entry?.format === "number"
    ? new OncewardError("format-too-new", `A later release wrote to ${stream}. Upgrade this worker.`)
    : new OncewardError(
        "journal-corrupt",
        `A record of ${stream} cannot be read. If the store is encrypted, give the worker its keys.`,
      );
}
