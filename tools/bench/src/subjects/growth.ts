import { memoryStore, type Store } from "@onceward/core";
import { cpuTimeOf } from "../rounds/cpu-time.ts";
import type { Subject } from "../rounds/subject.ts";
import { GROWTH_CASES } from "./growth-cases.ts";

/**
 * For each call of a growth case: the bytes that are written and read, and the CPU. Each round plays it on a new store,
 * at the next of `sizes`.
 */
export async function prepare(settings: { name: keyof typeof GROWTH_CASES; sizes: number[] }): Promise<Subject> {
  const sizes = [...settings.sizes];
  return {
    async round() {
      const calls = sizes.shift() as number;
      const { store, traffic } = meteredStore();
      globalThis.gc?.();
      const cpu = await cpuTimeOf(() => GROWTH_CASES[settings.name].play(store, calls));
      return { value: traffic.bytes / calls, cpu: cpu / calls };
    },
    async close() {},
  };
}

function meteredStore() {
  const { journal, ...rest } = memoryStore();
  const traffic = { bytes: 0 };
  const store: Store = {
    ...rest,
    journal: {
      ...journal,
      append(stream, position, record, open, after) {
        traffic.bytes += record.length;
        return journal.append(stream, position, record, open, after);
      },
      async *read(stream, from) {
        for await (const entry of journal.read(stream, from)) {
          traffic.bytes += entry.record.length;
          yield entry;
        }
      },
    },
  };
  return { store, traffic };
}
