import type { Journal } from "@onceward/core/adapter";
import type { Host } from "./host.ts";
import { request } from "./network.ts";
import { asRelease1Reads } from "./new-kinds.ts";

/** One host's connection to the journal that all share. */
export function journalFor(host: Host): Journal {
  const { streams, writes, ledger, judge } = host.world;

  function append(name: string, position: number, record: string, isOpen: boolean, after = ""): "appended" | "taken" {
    const records = streams.get(name)?.records ?? [];
    if (position < records.length) return "taken";
    if (position > records.length) ledger.violate("journal", `an append to ${name} leaves a gap`);
    if (after && !records[position - 1]?.text.startsWith(after))
      ledger.violate("journal", `an append to ${name} names another record than the one before it`);
    const old = asRelease1Reads(host, record);
    records.push({ text: record, forRelease1: old.text });
    streams.set(name, { records, isOpen });
    writes.push({ stream: name, position, record, mark: isOpen ? "open" : "not open" });
    judge.record(host, name, record);
    if (old.isTooNew) ledger.markTooNew(name);
    return "appended";
  }

  function read(name: string, from: number) {
    const records = streams.get(name)?.records ?? [];
    const found = [];
    for (let position = from; position < records.length; position++) {
      const stored = records[position];
      if (stored) found.push({ position, record: host.isRelease1 ? stored.forRelease1 : stored.text });
    }
    return found;
  }

  function list(prefix: string, onlyOpen: boolean | undefined) {
    const listed = [...streams].filter(([name, { isOpen }]) => name.startsWith(prefix) && (isOpen || !onlyOpen));
    return { streams: listed.map(([name]) => name) };
  }

  function prune(name: string, last: number, tombstone: string): void {
    streams.get(name)?.records.fill({ text: tombstone, forRelease1: tombstone }, 0, 1).fill(undefined, 1, last);
    writes.push({ stream: name, position: last, record: tombstone, mark: "pruned" });
  }

  return {
    append: (...args) =>
      request(host, "append", () => {
        const answer = append(...args);
        if (answer === "taken") host.lostRaceAt = host.world.clock.now;
        return answer;
      }),
    async *read(name, from) {
      for (const entry of await request(host, "journal", () => read(name, from))) yield entry;
    },
    list: ({ prefix, open }) => request(host, "journal", () => list(prefix, open)),
    prune: (...args) => request(host, "journal", () => prune(...args)),
  };
}
