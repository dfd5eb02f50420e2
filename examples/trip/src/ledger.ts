import { appendFileSync, readFileSync } from "node:fs";

export interface Entry {
  /** The idempotency key of the call that made it, which is only something to look it up by. */
  reference: string;
  item: string;
  cents: number;
}

/** Stands in for providers that charge and refund as often as they are asked: a file with a line for each time. */
export function ledgerAt(path: string) {
  const entries = (): Entry[] =>
    readFileSync(path, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return {
    entries,
    find: (reference: string) => entries().find((entry) => entry.reference === reference),
    add(entry: Entry): Entry {
      appendFileSync(path, `${JSON.stringify(entry)}\n`);
      return entry;
    },
  };
}
