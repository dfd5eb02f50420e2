import { expect, it, vi } from "vitest";
import { inspect, resume } from "../src/index.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { attemptOf, createWorld } from "./support/world.ts";

const FENCED = { status: "not-applied", final: true };
const credit = (definition) => writeTool({ transactional: true, reconcile: vi.fn(() => FENCED), ...definition });

it("is looked up and started again after a crash, with no wait for settleMs", async () => {
  const { worker, crashIn, clock } = createWorld();
  const tool = credit();
  await crashIn(tool, ORDER, "c1");
  const since = clock.now();
  expect(await worker().call(tool, ORDER, "c1")).toMatchObject({ status: "succeeded", replayed: false });
  expect([clock.now() - since, tool.reconcile.mock.calls[0][1].fence]).toEqual([0, 1]);
});

it("replays what had committed, and clears the way for its next call", async () => {
  const { worker, crashIn } = createWorld();
  const tool = credit({ reconcile: () => ({ status: "applied", result: "row" }) });
  await crashIn(tool, ORDER, "c1");
  expect((await worker().call(tool, OTHER_ORDER, "c2")).status).toBe("succeeded");
  expect((await worker().call(tool, ORDER, "c1")).result).toBe("row");
});

it("fails after three attempts, and leaves the run ready", async () => {
  const { call, run } = createWorld().worker();
  const tool = credit({ execute: throwing(new Error("connection lost")) });
  expect(await call(tool, ORDER, "c1")).toMatchObject({
    status: "failed",
    error: { message: "connection lost" },
  });
  expect([timesRun(tool), (await inspect(run)).status]).toEqual([3, "READY"]);
});

it.each([
  ["its attempt was made before the tool was transactional", writeTool(), credit()],
  ["its reconciler cannot tell", credit(), credit({ reconcile: throwing(new Error("down")) })],
  ["its reconciler does not fence", credit(), credit({ reconcile: () => ({ status: "not-applied" }) })],
])("stays unknown if %s", async (_, before, after) => {
  const { worker, crashIn } = createWorld();
  await crashIn(before, ORDER, "c1");
  expect((await worker().call(after, ORDER, "c1")).blockedBy).toEqual([attemptOf("c1")]);
  expect(timesRun(after)).toBe(0);
});

it("never clears an attempt that left no proof, however long ago that was", async () => {
  const { worker, crashIn, clock } = createWorld();
  await crashIn(writeTool(), ORDER, "c1");
  await clock.advance(3_600_000);
  const tool = credit();
  const { unresolved } = await resume(worker().run, { tools: [tool] });
  expect(unresolved).toEqual([{ toolCallId: "c1", reason: expect.stringContaining("left no proof") }]);
  expect(timesRun(tool)).toBe(0);
});
