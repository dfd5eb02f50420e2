import type { Writer } from "./writer.ts";

// Evicting a long run that is still at work would make each of its calls read it all again.
const ALWAYS_KEPT = 4;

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
    for (const [name, other] of this.#entries) {
      if (other === entry || other.writer.inUse) continue;
      this.#entries.delete(name);
      this.#bytes -= other.bytes;
      if (!this.#isOverfull()) return;
    }
  }

  #isOverfull(): boolean {
    const { size } = this.#entries;
    return size > this.#limits.cachedRuns || (size > ALWAYS_KEPT && this.#bytes > this.#limits.cachedBytes);
  }
}
