import { noStore } from "../guards/no-store.ts";
import { guardOn } from "../guards/onceward.ts";
import { drive, instantEffect } from "../guards/workload.ts";
import type { Subject } from "../rounds/subject.ts";

const AGENTS = 100;
const CALLS = 20;

/** The MiB of live heap that one runtime holds after a further `calls`, in runs of 20. */
export async function prepare({ calls }: { calls: number }): Promise<Subject> {
  const guard = guardOn(noStore(), instantEffect);
  return {
    async round() {
      await drive(guard, { agents: AGENTS, runs: calls / AGENTS / CALLS, calls: CALLS });
      globalThis.gc?.();
      return { value: process.memoryUsage().heapUsed / 2 ** 20 };
    },
    close: () => guard.close(),
  };
}
