import type { RunRef } from "@onceward/core";
import { type CallRow, isSameReading, keptBytes, type Part, type RunEntry, sizeOf, supersedes } from "./entry.ts";

/** A whole reading of a run, without its text. */
export interface KnownRun {
  run: RunEntry;
  rows: CallRow[];
  /** The indexes of the calls whose text has what the catalog looks for. */
  matches: number[];
  size: number;
}

const keyOf = ({ tenant, runId }: RunRef) => JSON.stringify([tenant, runId]);

/** The latest reading of each run. Parts may be added in any order, and any number of times. */
export class Catalog {
  /** The size of the latest readings. */
  size = 0;
  /** Whether it was given a reading of a run that has since been pruned. */
  sawErased = false;
  readonly #needle: Buffer | undefined;
  readonly #tenants = new Map<string, Map<string, KnownRun>>();
  /** Readings of which some parts have not come, and may never. */
  readonly #unfinished = new Map<string, (KnownRun & { missing: number })[]>();

  /** `text` is looked for as each part is added, so that no text has to be kept. */
  constructor(text: string | undefined) {
    this.#needle = text === undefined ? undefined : Buffer.from(text);
  }

  get({ tenant, runId }: RunRef): KnownRun | undefined {
    return this.#tenants.get(tenant)?.get(runId);
  }

  runsOf(tenants: readonly string[] = [...this.#tenants.keys()]): KnownRun[] {
    const runs: KnownRun[] = [];
    for (const tenant of tenants) this.#tenants.get(tenant)?.forEach((known) => void runs.push(known));
    return runs;
  }

  /** Whether a part belongs to the latest reading of its run, or to a later one that is still being written. */
  needs({ run }: Part): boolean {
    const known = this.get(run)?.run;
    return !known || isSameReading(run, known) || supersedes(run, known);
  }

  add(part: Part): void {
    const { run } = part;
    const known = this.get(run);
    if (known && known.run.pruned !== run.pruned) this.sawErased = true;
    if (run.pruned && this.#unfinished.delete(keyOf(run))) this.sawErased = true;
    if (known && !supersedes(run, known.run)) return;
    const whole = this.#joined(part);
    if (!whole) return;
    this.size += whole.size - (known?.size ?? 0);
    if (!this.#tenants.has(run.tenant)) this.#tenants.set(run.tenant, new Map());
    this.#tenants.get(run.tenant)?.set(run.runId, whole);
  }

  /** The whole reading, if this part completes it. */
  #joined(part: Part): KnownRun | undefined {
    const { run, offset, rows } = part;
    if (rows.length === run.calls) return { run, rows, matches: this.#matchesIn(part), size: sizeOf(part) };
    const readings = this.#unfinished.get(keyOf(run)) ?? [];
    let reading = readings.find((one) => isSameReading(one.run, run));
    if (!reading) {
      reading = { run, rows: new Array(run.calls), matches: [], size: 0, missing: run.calls };
      this.#unfinished.set(keyOf(run), [...readings, reading]);
    }
    if (reading.rows[offset]) return undefined;
    reading.rows.splice(offset, rows.length, ...rows);
    reading.matches.push(...this.#matchesIn(part));
    reading.size += sizeOf(part);
    reading.missing -= rows.length;
    if (reading.missing > 0) return undefined;
    const later = readings.filter((one) => supersedes(one.run, run));
    if (later.length > 0) this.#unfinished.set(keyOf(run), later);
    else this.#unfinished.delete(keyOf(run));
    return reading;
  }

  #matchesIn({ offset, rows, text }: Part): number[] {
    const matches: number[] = [];
    if (!this.#needle) return matches;
    const bytes = text();
    let found = bytes.indexOf(this.#needle);
    for (let index = 0, end = 0; found >= 0 && index < rows.length; index++) {
      end += keptBytes(rows[index] as CallRow);
      if (found >= end) continue;
      if (found + this.#needle.length <= end) matches.push(offset + index);
      found = bytes.indexOf(this.#needle, end);
    }
    return matches;
  }
}
