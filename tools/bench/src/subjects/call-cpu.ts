import { floorOn } from "../guards/floor.ts";
import { noStore } from "../guards/no-store.ts";
import { guardOn } from "../guards/onceward.ts";
import { CALLS_PER_RUN, drive, instantEffect } from "../guards/workload.ts";
import { cpuTimeOf } from "../rounds/cpu-time.ts";
import type { Subject } from "../rounds/subject.ts";

const LOAD = { agents: 64, runs: 2 };

/** The microseconds of CPU for a plain call with no store. */
export async function prepare({ isFloor }: { isFloor: boolean }): Promise<Subject> {
  const guard = isFloor ? floorOn(noStore().journal, instantEffect) : guardOn(noStore(), instantEffect);
  return {
    round: async () => ({
      value: (await cpuTimeOf(() => drive(guard, LOAD))) / (LOAD.agents * LOAD.runs * CALLS_PER_RUN),
    }),
    close: () => guard.close(),
  };
}
