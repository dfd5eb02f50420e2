import { createRuntime, inspect, memoryStore, openTrajectory, type Store } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { floorOn } from "../guards/floor.ts";
import { instantEffect, newRefund } from "../guards/workload.ts";
import type { Subject } from "../rounds/subject.ts";

const RUN_ID = "long";
const COPIED_AT_ONCE = 500;

/** The milliseconds that a new runtime takes to read and verify a run of `calls` from SQLite. */
export async function prepare({ path, calls }: { path: string; calls: number }): Promise<Subject> {
  const store = sqliteStore({ path });
  await writeRun(store, calls);
  return {
    async round() {
      globalThis.gc?.();
      const start = performance.now();
      const { receipts } = await inspect(openTrajectory(createRuntime({ store }), RUN_ID));
      const value = performance.now() - start;
      if (receipts.length !== calls) throw new Error(`A run of ${calls} calls had ${receipts.length} receipts.`);
      return { value };
    },
    close: () => store.close(),
  };
}

/** The calls are made in memory and their records copied, which spares two syncs for each. */
async function writeRun({ journal }: Store, calls: number): Promise<void> {
  const draft = memoryStore();
  await floorOn(draft.journal, instantEffect).run(RUN_ID, async (call) => {
    for (let made = 0; made < calls; made++) await call(newRefund());
  });
  for (const stream of (await draft.journal.list({ prefix: "" })).streams) {
    const appends: Promise<unknown>[] = [];
    for await (const { position, record } of draft.journal.read(stream, 0)) {
      appends.push(journal.append(stream, position, record, false));
      if (appends.length === COPIED_AT_ONCE) await Promise.all(appends.splice(0));
    }
    await Promise.all(appends);
  }
}
