import { hash } from "node:crypto";
import { memoryStore } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import { floorOn } from "../guards/floor.ts";
import { guardOn } from "../guards/onceward.ts";
import { instantEffect, newRefund } from "../guards/workload.ts";
import { cpuTimeOf } from "../rounds/cpu-time.ts";
import type { Subject } from "../rounds/subject.ts";

const RUN_ID = "long";
const CALLS = 10_000;

/** The microseconds of CPU, for each earlier call, that a new runtime's first call in a long run takes. */
export async function prepare({ isFloor }: { isFloor: boolean }): Promise<Subject> {
  const store = memoryStore();
  await floorOn(store.journal, instantEffect).run(RUN_ID, async (call) => {
    for (let made = 0; made < CALLS; made++) await call(newRefund());
  });
  const callCold = () => guardOn(store, instantEffect).run(RUN_ID, async (call) => void (await call(newRefund())));
  return {
    round: async () => ({ value: (await cpuTimeOf(isFloor ? () => parseAndHash(store.journal) : callCold)) / CALLS }),
    close: () => store.close(),
  };
}

/** The least that a reader of the chain must do: hash every line, and parse every node. */
async function parseAndHash(journal: Journal): Promise<void> {
  for await (const { record } of journal.read(`run/default/${RUN_ID}`, 0)) {
    for (const line of record.split("\n").slice(1)) {
      hash("sha256", line, "hex");
      if (!line.startsWith('{"salt":')) JSON.parse(line);
    }
  }
}
