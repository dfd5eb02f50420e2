import { describe, expect, it, vi } from "vitest";
import { inspect, NotAppliedError, resume } from "../src/index.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, createWorld } from "./support/world.ts";

const BLOCKED = { status: "blocked", blockedBy: [attemptOf("c1")] };

const MISHAPS = {
  "a crash": (world) => world.crashIn(writeTool(), ORDER, "c1"),
  "a throw": (_, { call }) => call(writeTool({ execute: throwing(new Error("socket hang up")) }), ORDER, "c1"),
  "a timeout": (_, { call }) => call(heldTool({ timeoutMs: SECOND }).tool, ORDER, "c1"),
  async "an abort"({ clock }, { call }) {
    const caller = new AbortController();
    void clock.sleep(SECOND).then(() => caller.abort());
    await call(heldTool().tool, ORDER, "c1", { signal: caller.signal });
  },
};

describe.each(Object.keys(MISHAPS))("after %s in a write", (mishap) => {
  async function blockedWorld() {
    const world = createWorld();
    const first = world.worker();
    const email = writeTool({ name: "email" });
    await first.call(email, ORDER, "c0");
    await MISHAPS[mishap](world, first);
    return { ...world, first, email };
  }

  it("the run needs a gate, however much time passes", async () => {
    const { clock, worker } = await blockedWorld();
    await clock.advance(1_000 * HOUR);
    expect(await resume(worker().run)).toMatchObject({ status: "BLOCKED_NEEDS_GATE", blockedBy: [attemptOf("c1")] });
  });

  it("no write starts, whatever its id, arguments, tool or worker", async () => {
    const { worker, first, email } = await blockedWorld();
    const refund = writeTool();
    for (const { call } of [first, worker()]) {
      expect(await call(refund, ORDER, "c1")).toMatchObject(BLOCKED);
      expect(await call(refund, ORDER)).toMatchObject(BLOCKED);
      expect(await call(refund, { ...ORDER, note: "reworded" })).toMatchObject(BLOCKED);
      expect(await call(refund, ORDER, "again", { repeat: true })).toMatchObject(BLOCKED);
      expect(await call(email, OTHER_ORDER)).toMatchObject(BLOCKED);
    }
    expect([timesRun(refund), timesRun(email)]).toEqual([0, 1]);
  });

  it("reads go on, finished calls replay, and other runs are free", async () => {
    const { worker, email } = await blockedWorld();
    const { call, inRun } = worker();
    expect(await call(readTool(), ORDER)).toMatchObject({ status: "succeeded", replayed: false });
    expect(await call(email, ORDER, "c0")).toMatchObject({ status: "succeeded", replayed: true });
    expect(await inRun("run-2").call(writeTool(), ORDER)).toMatchObject({ status: "succeeded" });
  });
});

describe("the caller whose write went wrong", () => {
  it("gets what was thrown as a cause that stays out of JSON", async () => {
    const thrown = Object.assign(new Error("socket hang up"), { request: { authorization: "secret" } });
    const outcome = await createWorld()
      .worker()
      .call(writeTool({ execute: throwing(thrown) }), ORDER, "c1");
    expect(outcome).toEqual({ ...BLOCKED, toolCallId: "c1", error: { code: "threw", message: "socket hang up" } });
    expect(outcome.error.cause).toBe(thrown);
    expect(JSON.stringify(outcome)).not.toContain("secret");
  });

  it.each([
    ["undefined", undefined],
    ["a symbol", Symbol("odd")],
    ["an object with no JSON", { toJSON() {} }],
    ["an object with no prototype", Object.create(null)],
    ["an error whose message throws", Object.defineProperty(new Error(), "message", { get: throwing("no") })],
    ["a megabyte of control characters", new Error("\u0001".repeat(2 ** 20))],
  ])("has the doubt recorded when the tool throws %s", async (_, thrown) => {
    const world = createWorld();
    expect(await world.worker().call(writeTool({ execute: throwing(thrown) }), ORDER, "c1")).toMatchObject(BLOCKED);
    expect((await world.kinds()).at(-1)).toBe("UNKNOWN");
  });

  it("waits ten minutes by default, and the tool's signal aborts", async () => {
    const { clock, worker } = createWorld();
    const held = heldTool();
    const since = clock.now();
    expect(await worker().call(held.tool, ORDER, "c1")).toMatchObject({ ...BLOCKED, error: { code: "timed-out" } });
    expect(clock.now() - since).toBe(10 * MINUTE);
    expect(held.signal().reason.name).toBe("TimeoutError");
  });

  it("blocks on the doubt before it has managed to record it", async () => {
    const { clock, worker, kinds } = createWorld();
    const { begin, run, tap } = worker();
    tap.onAppend = ({ record }, land) => (record.includes('"UNKNOWN"') ? Promise.reject(new Error("busy")) : land());
    const outcome = begin(writeTool({ execute: throwing(new Error("socket hang up")) }), ORDER, "c1");
    await clock.advance();
    expect(await kinds()).not.toContain("UNKNOWN");
    expect((await inspect(run)).status).toBe("BLOCKED_NEEDS_GATE");
    expect(await clock.finish(outcome)).toMatchObject(BLOCKED);
  });
});

describe("a write that proves it was not applied", () => {
  it.each([
    ["NotAppliedError", { execute: throwing(new NotAppliedError("declined")) }],
    ["notApplied", { execute: throwing(new Error("declined")), notApplied: ({ message }) => message === "declined" }],
  ])("fails by %s, replays that, and leaves the run ready", async (_, definition) => {
    const { worker } = createWorld();
    const refund = writeTool(definition);
    const failed = { status: "failed", error: { code: "not-applied", message: "declined" }, toolCallId: "c1" };
    expect(await worker().call(refund, ORDER, "c1")).toEqual(failed);
    expect(await worker().call(refund, ORDER, "c1")).toEqual(failed);
    expect(timesRun(refund)).toBe(1);
    expect((await inspect(worker().run)).status).toBe("READY");
  });

  it.each([
    ["answers false", { notApplied: () => false }],
    ["answers with a promise", { notApplied: async () => false }],
    ["throws", { notApplied: throwing(new TypeError("no status")) }],
    ["is missing, and the error only has that code", {}],
  ])("is not believed when notApplied %s", async (_, definition) => {
    const refund = writeTool({ ...definition, execute: throwing({ code: "not-applied", message: "maybe" }) });
    expect(await createWorld().worker().call(refund, ORDER, "c1")).toMatchObject(BLOCKED);
  });
});

describe.each(["PURE", "READ_ONLY"])("a %s call", (effect) => {
  it("runs again after a crash, and never blocks its run", async () => {
    const world = createWorld();
    const lookUp = readTool({ effect });
    await world.crashIn(lookUp, ORDER, "c1", { lapse: false });
    const { call, run } = world.worker();
    expect((await inspect(run)).status).toBe("READY");
    expect((await call(writeTool(), ORDER, "c2", { waitMs: 0 })).status).toBe("succeeded");
    expect(await call(lookUp, ORDER, "c1")).toMatchObject({ result: { refund: 2 }, replayed: false });
  });

  it("fails when it throws or times out", async () => {
    const { call, run } = createWorld().worker();
    const broken = readTool({ effect, execute: throwing(new Error("no such order")) });
    const slow = heldTool({ effect, timeoutMs: SECOND }).tool;
    expect(await call(broken, ORDER)).toMatchObject({ status: "failed", error: { code: "threw" } });
    expect(await call(slow, ORDER)).toMatchObject({ status: "failed", error: { code: "timed-out" } });
    expect((await inspect(run)).status).toBe("READY");
  });
});

it("nothing runs twice with the gate, the sink and the index all broken", async () => {
  const events = { emit: vi.fn(throwing(new Error("sink is down"))) };
  const gate = {
    acquire: async () => ({ signal: new AbortController().signal, release: throwing(new Error("gone")) }),
  };
  const wrap = (store) => ({ ...store, journal: { ...store.journal, list: throwing(new Error("no index")) } });
  const { clock, worker } = createWorld({ events });
  const refund = writeTool({ key: (args) => args.orderId, concurrency: { resource: () => "all", mode: "exclusive" } });
  const callers = ["run-1", "run-1", "run-2", "run-3"].map((runId) => worker({ gate, wrap }).inRun(runId));
  const outcomes = await clock.finish(Promise.all(callers.map(({ begin }) => begin(refund, ORDER))));
  expect(outcomes.map(({ result }) => result)).toEqual(Array(4).fill({ refund: 1 }));
  expect(events.emit).toHaveBeenCalled();
});
