import { describe, expect, it, vi } from "vitest";
import { leaseGate } from "../src/adapter.ts";
import { memoryLeases } from "../src/adapters/memory-store.ts";
import { listPending, NotAppliedError, policy } from "../src/index.ts";
import { WriterCache } from "../src/log/cache.ts";
import { engineOf } from "../src/runtime/runtime.ts";
import { ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { createWorld } from "./support/world.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const statusesOf = (outcomes) => [...new Set(outcomes.map(({ status }) => status))];

/** A worker whose traffic is counted: requests, and the bytes that go either way. */
function metered(world, options = {}) {
  const traffic = { requests: 0, bytes: 0 };
  const wrap = ({ journal, ...store }) => ({
    ...store,
    journal: {
      ...journal,
      append(stream, position, record, ...rest) {
        traffic.requests++;
        traffic.bytes += record.length;
        return journal.append(stream, position, record, ...rest);
      },
      async *read(stream, from) {
        traffic.requests++;
        for await (const entry of journal.read(stream, from)) {
          traffic.bytes += entry.record.length;
          yield entry;
        }
      },
    },
  });
  return { ...world.worker({ wrap, ...options }), traffic };
}

/** Plays the case at a tenth of its size and in full. Each count may grow tenfold, and a little more. */
async function expectLinear(size, play) {
  const [small, large] = [await play(size / 10), await play(size)];
  for (const name of Object.keys(small)) expect(large[name], name).toBeLessThanOrEqual(12 * small[name]);
}

describe("cost grows no faster than the work", { timeout: 120_000 }, () => {
  it("for 5,000 parallel writes in one run", () =>
    expectLinear(5_000, async (count) => {
      const { runtime, begin, traffic } = metered(createWorld());
      // A start that looked at each running write would ask for each one's ticket.
      const { tickets } = engineOf(runtime);
      const get = tickets.get.bind(tickets);
      let looks = 0;
      tickets.get = (number) => ++looks && get(number);
      let allRunning = () => {};
      const together = new Promise((resolve) => {
        allRunning = resolve;
      });
      const tool = writeTool({ execute: ({ index }) => (index === count - 1 ? allRunning() : together) });
      const outcomes = await Promise.all(times(count, (index) => begin(tool, { index })));
      expect(statusesOf(outcomes)).toEqual(["succeeded"]);
      return { ...traffic, looks };
    }));

  it("for 500 approvals in one run, and a cold list of them", () =>
    expectLinear(500, async (count) => {
      const world = createWorld({ policy: policy("p", "1.0.0", () => "require-approval") });
      const [agent, operator, tool] = [metered(world), metered(world), writeTool()];
      for (let index = 0; index < count; index++) await agent.begin(tool, { index });
      expect((await listPending(operator.runtime)).items).toHaveLength(count);
      return { ...agent.traffic, listRequests: operator.traffic.requests, listBytes: operator.traffic.bytes };
    }));

  it.each([
    ["one run", () => "run-1"],
    ["a run each", (index) => `run-${index}`],
  ])("for one key that is declined 1,000 times, in %s", (_, runIdOf) =>
    expectLinear(1_000, async (count) => {
      const { inRun, traffic } = metered(createWorld());
      const tool = writeTool({ key: () => "card", execute: throwing(new NotAppliedError("Declined.")) });
      for (let index = 0; index < count; index++) await inRun(runIdOf(index)).begin(tool, ORDER);
      expect(timesRun(tool)).toBe(count);
      return traffic;
    }),
  );

  it("for one gate that 300 race for", () =>
    expectLinear(300, async (count) => {
      const world = createWorld();
      const environment = world.clock.environment();
      const leases = memoryLeases(environment);
      const tryAcquire = vi.fn(leases.tryAcquire);
      const { inRun, traffic } = metered(world, { gate: leaseGate({ ...leases, tryAcquire }, { environment }) });
      const tool = writeTool({
        concurrency: { resource: () => "ledger", mode: "exclusive" },
        execute: () => world.clock.sleep(20),
      });
      const racing = times(count, (index) => inRun(`run-${index}`).begin(tool, ORDER));
      expect(statusesOf(await world.clock.finish(Promise.all(racing)))).toEqual(["succeeded"]);
      return { ...traffic, bids: tryAcquire.mock.calls.length };
    }));
});

it("keeps 300 conversations with large results in its cache, and reads none again", { timeout: 120_000 }, async () => {
  const { inRun, tap } = createWorld().worker();
  const page = "x".repeat(15_000);
  const tool = writeTool({ execute: () => page });
  for (let turn = 0; turn < 10; turn++) {
    await Promise.all(times(300, (index) => inRun(`chat-${index}`).begin(tool, { turn })));
  }
  expect([tap.appends.length, tap.reads.length]).toEqual([2 * 3_000, 0]);
});

it("looks at a few busy runs for one to evict, and shrinks back once they are idle", () => {
  const cache = new WriterCache({ cachedRuns: 100, cachedBytes: Infinity });
  let [looks, isBusy] = [0, true];
  const writer = () => ({
    replica: { bytes: 0 },
    get inUse() {
      looks++;
      return isBusy;
    },
  });
  const streams = times(5_000, String);
  for (const stream of streams) cache.use(stream, writer);
  expect(looks).toBeLessThan(10 * streams.length);
  expect(streams.filter((stream) => cache.peek(stream))).toHaveLength(5_000);
  isBusy = false;
  cache.use("0", writer);
  expect(streams.filter((stream) => cache.peek(stream))).toHaveLength(100);
});
