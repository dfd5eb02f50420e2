import type { Journal } from "@onceward/core/adapter";
import { judgeRecord } from "../judge/judge-record.ts";
import type { Host } from "./host.ts";
import { request } from "./network.ts";

/** One host's connection to the journal that all share. */
export function journalFor(host: Host): Journal {
  const { streams, writes, ledger } = host.world;

  function append(name: string, position: number, record: string, isOpen: boolean): "appended" | "taken" {
    const records = streams.get(name)?.records ?? [];
    if (position < records.length) return "taken";
    if (position > records.length) ledger.violate("journal", `an append to ${name} leaves a gap`);
    records.push(record);
    streams.set(name, { records, isOpen });
    writes.push({ stream: name, position, record, mark: isOpen ? "open" : "not open" });
    judgeRecord(ledger, host, name, record);
    return "appended";
  }

  function read(name: string, from: number) {
    const records = streams.get(name)?.records.slice(from) ?? [];
    return records.flatMap((record, index) => (record === undefined ? [] : { position: from + index, record }));
  }

  function prune(name: string, last: number, tombstone: string): void {
    streams.get(name)?.records.fill(tombstone, 0, 1).fill(undefined, 1, last);
    writes.push({ stream: name, position: last, record: tombstone, mark: "pruned" });
  }

  return {
    append: (...args) => request(host, () => append(...args), true),
    async *read(name, from) {
      yield* await request(host, () => read(name, from));
    },
    list: ({ prefix, open }) =>
      request(host, () => ({
        streams: [...streams]
          .filter(([name, { isOpen }]) => name.startsWith(prefix) && (isOpen || !open))
          .map(([name]) => name),
      })),
    prune: (...args) => request(host, () => prune(...args)),
  };
}
