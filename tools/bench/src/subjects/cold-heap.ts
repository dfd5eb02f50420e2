import { sqliteStore } from "@onceward/store-sqlite";
import { guardOn } from "../guards/onceward.ts";
import { type Call, type Guard, instantEffect, newRefund } from "../guards/workload.ts";
import type { Subject } from "../rounds/subject.ts";

const RUN_ID = "long";
const CALLS = 4_000;
const AT_ONCE = 10;

function liveHeapMiB(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** The MiB of heap that a new runtime keeps after one call in a long run, whose arguments and results have this size. */
export async function prepare({ path, bytes }: { path: string; bytes: number }): Promise<Subject> {
  const store = sqliteStore({ path });
  const refund = (call: Call) => call({ ...newRefund(), reason: "x".repeat(bytes) });
  await guardOn(store, instantEffect).run(RUN_ID, async (call) => {
    for (let made = 0; made < CALLS; made += AT_ONCE)
      await Promise.all(Array.from({ length: AT_ONCE }, () => refund(call)));
  });
  // Kept, so that none is collected while another is measured.
  const workers: Guard[] = [];
  return {
    async round() {
      const before = liveHeapMiB();
      const worker = guardOn(store, instantEffect);
      workers.push(worker);
      await worker.run(RUN_ID, async (call) => void (await refund(call)));
      return { value: liveHeapMiB() - before };
    },
    close: () => store.close(),
  };
}
