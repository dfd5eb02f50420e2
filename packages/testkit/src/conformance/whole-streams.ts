import assert from "node:assert/strict";
import type { Journal, JournalEntry, ListQuery } from "@onceward/core/adapter";

const MAX_PAGES = 10_000;

/** Appends the records from position 0, all with the same open mark. */
export async function writeStream(journal: Journal, stream: string, records: string[], open = false): Promise<void> {
  for (const [position, record] of records.entries()) {
    const answer = await journal.append(stream, position, record, open);
    assert.equal(answer, "appended", `Position ${position} of ${JSON.stringify(stream)} was free, not "${answer}".`);
  }
}

export async function readStream(journal: Journal, stream: string, from = 0): Promise<JournalEntry[]> {
  const entries: JournalEntry[] = [];
  for await (const { position, record } of journal.read(stream, from)) entries.push({ position, record });
  return entries;
}

/** Asserts that the stream holds exactly these records, without printing megabytes when it does not. */
export async function assertStream(journal: Journal, stream: string, records: string[], from = 0): Promise<void> {
  const entries = await readStream(journal, stream, from);
  const positions = entries.map(({ position }) => position);
  assert.deepEqual(positions, [...records.keys()].slice(from));
  for (const { position, record } of entries) {
    assert.ok(record === records[position], `Record ${position} of ${JSON.stringify(stream)} came back changed.`);
  }
}

/** Every name on every page, sorted, repeats included. */
export async function listStreams(journal: Journal, query: ListQuery): Promise<string[]> {
  const names: string[] = [];
  let page = await journal.list(query);
  for (let pages = 1; ; pages++) {
    assert.ok(page.streams.length <= (query.limit ?? 100), "A page holds more names than its limit.");
    names.push(...page.streams);
    if (page.cursor === undefined) return names.sort();
    assert.ok(pages < MAX_PAGES, "The listing does not end.");
    page = await journal.list({ ...query, cursor: page.cursor });
  }
}

/** `label0`, `label1` and so on. */
export function numbered(label: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${label}${index}`);
}
