import { type GuardSpec, openGuard } from "../guards/open-guard.ts";
import { drive, instantEffect, type Load } from "../guards/workload.ts";
import { median } from "../rounds/median.ts";
import type { Subject } from "../rounds/subject.ts";

/** A guard under load: its calls a second, or the milliseconds of its median call. */
export async function prepare(settings: {
  guard: GuardSpec;
  load: Load;
  measure: "rate" | "latency";
}): Promise<Subject> {
  let effects = 0;
  const guard = await openGuard(settings.guard, (refund) => {
    effects++;
    return instantEffect(refund);
  });
  return {
    async round() {
      effects = 0;
      const latencies: number[] = [];
      const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
      await drive(guard, settings.load, (ms) => latencies.push(ms));
      await guard.drain?.();
      const [seconds, { user, system }] = [(performance.now() - start) / 1000, process.cpuUsage(cpuAtStart)];
      // A guard that replayed a result would look fast.
      if (effects !== latencies.length) throw new Error(`${latencies.length} calls had ${effects} effects.`);
      const value = settings.measure === "rate" ? effects / seconds : median(latencies);
      return { value, cpu: (user + system) / effects };
    },
    close: () => guard.close(),
  };
}
