import type { Writer } from "./writer.ts";

// Evicting a long run that is still at work would make each of its calls read it all again.
const ALWAYS_KEPT = 4;
// With thousands of runs at work, looking through them all for one to evict would be most of the work.
const MAX_PASSED_OVER = 8;

/** The most recently used writers, bounded by number and size. Dropping one costs a read, and never a guarantee. */
export class WriterCache<State> {
  readonly #entries = new Map<string, { writer: Writer<State>; bytes: number }>();
  readonly #limits: { cachedRuns: number; cachedBytes: number };
  #bytes = 0;

  constructor(limits: { cachedRuns: number; cachedBytes: number }) {
    this.#limits = limits;
  }

  peek(stream: string): Writer<State> | undefined {
    return this.#entries.get(stream)?.writer;
  }

  use(stream: string, create: () => Writer<State>): Writer<State> {
    const entry = this.#entries.get(stream) ?? { writer: create(), bytes: 0 };
    this.#entries.delete(stream);
    this.#entries.set(stream, entry);
    this.reweigh(stream);
    return entry.writer;
  }

  /** Accounts for what a writer has read or written, and evicts others to make room for it. */
  reweigh(stream: string): void {
    const entry = this.#entries.get(stream);
    if (!entry) return;
    this.#bytes += entry.writer.replica.bytes - entry.bytes;
    entry.bytes = entry.writer.replica.bytes;
    if (!this.#isOverfull()) return;
    let passedOver = 0;
    for (const [name, other] of this.#entries) {
      this.#entries.delete(name);
      if (other === entry || other.writer.inUse) {
        this.#entries.set(name, other);
        passedOver++;
      } else this.#bytes -= other.bytes;
      if (passedOver === MAX_PASSED_OVER || !this.#isOverfull()) return;
    }
  }

  #isOverfull(): boolean {
    const { size } = this.#entries;
    return size > this.#limits.cachedRuns || (size > ALWAYS_KEPT && this.#bytes > this.#limits.cachedBytes);
  }
}

// A line that was read is a slice of its record, and keeps the nodes around it in memory too.
const BYTES_PER_ENTRY = 900;

/** The text of the payloads that were last written or read, by hash. A miss costs a read. */
export class PayloadCache {
  #recent = new Map<string, string>();
  #older = new Map<string, string>();
  #bytes = 0;
  readonly #maxBytes: number;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get(hash: string): string | undefined {
    return this.#recent.get(hash) ?? this.#older.get(hash);
  }

  add(hash: string, line: string): void {
    this.#recent.set(hash, line);
    this.#bytes += line.length + BYTES_PER_ENTRY;
    if (this.#bytes <= this.#maxBytes / 2) return;
    this.#older = this.#recent;
    this.#recent = new Map();
    this.#bytes = 0;
  }
}
