/** Counts things by name. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(name: string): void {
    this.#counts.set(name, this.of(name) + 1);
  }

  of(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  /** Such as "12 succeeded, 3 blocked", commonest first. */
  toString(): string {
    const sorted = [...this.#counts].sort(([, first], [, second]) => second - first);
    return sorted.map(([name, count]) => `${count} ${name}`).join(", ") || "none";
  }
}
