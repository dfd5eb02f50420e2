import { createRuntime } from "@onceward/core";
import { type CallQuery, searchCalls } from "@onceward/search";
import type { Address } from "../backends.ts";
import { connect } from "../guards/onceward.ts";
import type { Subject } from "../rounds/subject.ts";

/** The milliseconds that a search takes. All rounds share a runtime, so only the first begins with nothing in memory. */
export async function prepare(settings: { address: Address; query: CallQuery; total: number }): Promise<Subject> {
  const { store, disconnect } = await connect(settings.address);
  const runtime = createRuntime({ store, limits: { portTimeoutMs: 60_000 } });
  return {
    async round() {
      const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
      const { total, warning } = await searchCalls(runtime, settings.query);
      const value = performance.now() - start;
      if (total !== settings.total || warning) throw new Error(warning ?? `The search found ${total} calls.`);
      const { user, system } = process.cpuUsage(cpuBefore);
      return { value, cpu: user + system };
    },
    close: () => store.close().then(disconnect),
  };
}
