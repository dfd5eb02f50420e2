import { memoryStore } from "@onceward/core";
import { guardOn } from "../guards/onceward.ts";
import { drive, instantEffect } from "../guards/workload.ts";
import { median } from "../rounds/median.ts";
import type { Subject } from "../rounds/subject.ts";

const EITHER_SIDE = 50;

/**
 * The microseconds of the median call around the `nth` of a run of `calls`. It uses the memory store, where no disk can
 * hide a cost that grows.
 */
export async function prepare({ nth, calls }: { nth: number; calls: number }): Promise<Subject> {
  return {
    async round() {
      const latencies: number[] = [];
      const load = { agents: 1, runs: 1, calls: calls + EITHER_SIDE };
      await drive(guardOn(memoryStore(), instantEffect), load, (ms) => latencies.push(ms));
      return { value: 1000 * median(latencies.slice(Math.max(0, nth - EITHER_SIDE), nth + EITHER_SIDE)) };
    },
    async close() {},
  };
}
