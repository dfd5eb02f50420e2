import type { Journal } from "../ports/journal.ts";
import { BEGINNING, type Cursor } from "./replica.ts";

/** Where a reader of a budget's stream can begin: at the oldest record that still counts. Costs the log of its length. */
export async function seekOldestCounting(journal: Journal, stream: string): Promise<Cursor> {
  async function recordAt(position: number): Promise<string | undefined> {
    for await (const { record } of journal.read(stream, position)) return record;
    return undefined;
  }

  let last = await recordAt(0);
  if (last === undefined) return BEGINNING;
  let [found, missing] = [0, Infinity];
  while (missing - found > 1) {
    const position = missing === Infinity ? found * 8 + 1 : Math.floor((found + missing) / 2);
    const record = await recordAt(position);
    if (record === undefined) missing = position;
    else [found, last] = [position, record];
  }

  // Whatever is wrong with these two lines is found when the chain is read from where they lead, or from its beginning.
  const { from } = fieldsOf(last.slice(last.lastIndexOf("\n") + 1));
  if (typeof from !== "number" || !(from > 0 && from <= found)) return BEGINNING;
  const { prev } = fieldsOf((await recordAt(from))?.split("\n")[1]);
  return typeof prev === "string" ? { next: from, end: { head: prev }, lastRecord: undefined } : BEGINNING;
}

function fieldsOf(line = ""): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}
