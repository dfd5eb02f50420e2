import { expect, it, vi } from "vitest";
import { drain, inspect } from "../src/index.ts";
import { heldTool, ORDER, OTHER_ORDER, timesRun, writeTool } from "./support/tools.ts";
import { SECOND } from "./support/virtual-clock.ts";
import { attemptOf, createWorld } from "./support/world.ts";

const left = { tenant: "default", ...attemptOf("c1") };

it("lets a running tool finish, and leaves new and waiting calls to another worker", async () => {
  const { clock, worker } = createWorld();
  const concurrency = { resource: () => "ledger", mode: "exclusive" };
  const [held, queued] = [heldTool({ concurrency }), writeTool({ concurrency })];
  const { begin, call, runtime, run } = worker();
  const running = begin(held.tool, ORDER, "c1");
  const atGate = begin(queued, OTHER_ORDER, "c2");
  await clock.advance(SECOND);

  const since = clock.now();
  const draining = drain(runtime);
  expect((await clock.finish(atGate)).status).toBe("in-progress");
  expect((await call(queued, { cents: 1 }, "c3")).status).toBe("in-progress");
  expect(clock.now()).toBe(since);
  held.end("paid");
  expect(await clock.finish(draining)).toEqual({ drained: true, running: [], unrecorded: [] });
  expect([(await running).status, (await inspect(run)).status, timesRun(queued)]).toEqual(["succeeded", "READY", 0]);
  expect((await call(held.tool, ORDER, "c1")).replayed).toBe(true);
  expect((await worker().call(queued, OTHER_ORDER, "c2")).status).toBe("succeeded");
});

it("reports a tool that still runs, and then a result that the journal does not have", async () => {
  const { clock, worker } = createWorld();
  const held = heldTool();
  const { begin, runtime, tap } = worker();
  void begin(held.tool, ORDER, "c1");
  await clock.advance();
  const drained = () => clock.finish(drain(runtime, { timeoutMs: 3 * SECOND }));
  expect(await drained()).toEqual({ drained: false, running: [left], unrecorded: [] });
  expect(held.signal().aborted).toBe(false);
  tap.down = true;
  held.end();
  expect(await drained()).toEqual({ drained: false, running: [], unrecorded: [left] });
  tap.down = false;
  expect((await drained()).drained).toBe(true);
});

it("a result whose run has become too new is reported to the caller, the process and drain", async () => {
  const { clock, worker } = createWorld();
  const warn = vi.fn();
  const held = heldTool();
  const { begin, runtime, tap } = worker({ environment: { ...clock.environment(), warn } });
  const outcome = begin(held.tool, ORDER, "c1");
  await clock.advance();
  await tap.journal.append("run/default/run-1", 1, `nonce\n${await futureNode(worker().run)}`, true);
  held.end("paid");
  const reason = expect.stringContaining("Upgrade Onceward");
  expect(await clock.finish(outcome)).toMatchObject({ status: "unrecorded", result: "paid", reason });
  expect(warn.mock.calls).toEqual([[reason, "unrecorded"]]);
  expect(await clock.finish(drain(runtime))).toMatchObject({ drained: false, unrecorded: [left] });
});

const futureNode = async (run) => JSON.stringify({ prev: (await inspect(run)).head, at: 1, kind: "FUTURE" });
