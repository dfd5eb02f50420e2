import { describe, expect, it } from "vitest";
import { MAX_RECORD_BYTES } from "../src/adapter.ts";
import { inspect, OncewardError } from "../src/index.ts";
import { replacing } from "./support/stored-records.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE, SECOND } from "./support/virtual-clock.ts";
import { coded, createWorld } from "./support/world.ts";

const OMITTED = { status: "succeeded", result: undefined, replayed: true, resultOmitted: true, toolCallId: "c1" };

async function firstAndReplay(returned, options) {
  const { worker } = createWorld(options);
  const refund = writeTool({ execute: () => returned });
  const outcomes = [await worker().call(refund, ORDER, "c1"), await worker().call(refund, ORDER, "c1")];
  expect(timesRun(refund)).toBe(1);
  return outcomes;
}

describe("a result passes through JSON once", () => {
  it.each([
    ["nothing", undefined, undefined],
    ["null", null, null],
    ["false", false, false],
    ["a date", { at: new Date(0) }, { at: "1970-01-01T00:00:00.000Z" }],
    ["what JSON drops", { gone: undefined, method() {}, list: [undefined, Number.NaN] }, { list: [null, null] }],
    ["text with line breaks and half a character", '\n{"salt":\ud83e', '\n{"salt":\ud83e'],
  ])("so its caller and a replay both get %s alike", async (_, returned, result) => {
    const outcome = { status: "succeeded", result, toolCallId: "c1" };
    expect(await firstAndReplay(returned)).toStrictEqual([
      { ...outcome, replayed: false },
      { ...outcome, replayed: true },
    ]);
  });

  it("and no caller can change what the next one gets", async () => {
    const { call } = createWorld().worker();
    const refund = writeTool();
    for (let time = 0; time < 3; time++) expect((await call(refund, ORDER, "c1")).result.refund++).toBe(1);
  });
});

describe("a result that cannot be stored reaches its caller, and replays as omitted", () => {
  const cycle = {};
  cycle.self = cycle;

  it.each([
    ["a BigInt", { id: 1n }],
    ["a cycle", cycle],
    ["a toJSON that throws", { toJSON: throwing(new Error("no")) }],
  ])("with %s", async (_, returned) => {
    const [first, replay] = await firstAndReplay(returned);
    expect(first.status).toBe("succeeded");
    expect(first.result).toBe(returned);
    expect(replay).toEqual(OMITTED);
  });

  it("over 16 MiB", async () => {
    const [first, replay] = await firstAndReplay("a".repeat(16 * 1024 * 1024));
    expect(first.result).toHaveLength(16 * 1024 * 1024);
    expect(replay).toEqual(OMITTED);
  });

  it("over the limit that was set, in bytes", async () => {
    expect((await firstAndReplay("éé", { limits: { resultBytes: 6 } }))[1].result).toBe("éé");
    expect((await firstAndReplay("éé", { limits: { resultBytes: 5 } }))[1]).toEqual(OMITTED);
  });

  it.each(["store-full", "store-unavailable"])(
    "when the store takes the node, and answers %s to the result",
    async (code) => {
      const { call, tap } = createWorld().worker();
      const refusal = new OncewardError(code, "Too large.");
      tap.onAppend = ({ stream }, land) => (stream.startsWith("payload/") ? Promise.reject(refusal) : land());
      const screenshot = writeTool({ execute: () => "a".repeat(100_000) });
      expect((await call(screenshot, ORDER, "c1")).result).toHaveLength(100_000);
      expect(await call(screenshot, ORDER, "c1")).toEqual(OMITTED);
    },
  );
});

describe("when the store goes down while the tool runs", () => {
  function cutOff(outageMs, result = "paid") {
    const world = createWorld();
    const owner = world.worker();
    function execute() {
      owner.tap.down = true;
      void world.clock.sleep(outageMs).then(() => Object.assign(owner.tap, { down: false }));
      return result;
    }
    return { ...world, ...owner, refund: writeTool({ execute }) };
  }

  it("a short outage goes unnoticed", async () => {
    const { call, refund } = cutOff(SECOND);
    expect(await call(refund, ORDER)).toMatchObject({ status: "succeeded", result: "paid" });
  });

  it("a large result is stored whenever the outage ends", async () => {
    for (let outageMs = 100; outageMs < 3 * SECOND; outageMs += 150) {
      const { call, refund } = cutOff(outageMs, "a".repeat(20_000));
      await call(refund, ORDER, "c1");
      expect((await call(refund, ORDER, "c1")).result).toHaveLength(20_000);
    }
  });

  it("a large result is stored after an outage of writes alone", async () => {
    for (let outageMs = 2 * SECOND; outageMs < 4 * SECOND; outageMs += 100) {
      const { clock, worker } = createWorld();
      const { call, tap } = worker();
      function execute() {
        const until = clock.now() + outageMs;
        tap.onAppend = (_, land) => (clock.now() < until ? Promise.reject(new Error("READONLY")) : land());
        return "a".repeat(20_000);
      }
      await call(writeTool({ execute }), ORDER, "c1");
      expect((await call(writeTool({ execute }), ORDER, "c1")).result).toHaveLength(20_000);
    }
  });

  it("the caller gets the result as unrecorded, others are blocked, and it is committed later", async () => {
    const { clock, worker, call, refund } = cutOff(5 * MINUTE);
    expect(await call(refund, ORDER, "c1")).toEqual({ status: "unrecorded", result: "paid", toolCallId: "c1" });
    expect((await worker().call(refund, ORDER, "c2")).status).toBe("blocked");
    await clock.advance(5 * MINUTE);
    expect(await worker().call(refund, ORDER, "c2")).toMatchObject({ result: "paid", replayed: true });
    expect(timesRun(refund)).toBe(1);
  });

  it("the runtime gives up in the end, and the call stays blocked", async () => {
    const { clock, worker } = createWorld();
    const { call, tap } = worker();
    tap.once("START", (land) => {
      tap.onAppend = throwing(new OncewardError("store-full", "No space left."));
      return land();
    });
    expect((await call(writeTool(), ORDER)).status).toBe("unrecorded");
    await clock.advance(3 * HOUR);
    expect(clock.pendingTimers()).toBe(0);
    expect((await inspect(worker().run)).status).toBe("BLOCKED_NEEDS_GATE");
  });
});

it("a journal that turns corrupt while the tool runs does not hide the result", async () => {
  const { worker, rewrite } = createWorld();
  const refund = writeTool({ execute: () => rewrite(() => []).then(() => "paid") });
  expect(await worker().call(refund, ORDER)).toMatchObject({ status: "unrecorded", result: "paid" });
});

describe("a large payload", () => {
  it.each([
    ["a 500 KB screenshot", Buffer.alloc(375_000, "pixels").toString("base64")],
    ["characters that straddle its chunks", "é🦊".repeat(100_000)],
  ])("such as %s is written first, in records that any store takes, and comes back whole", async (_, large) => {
    const { worker } = createWorld();
    const { call, tap } = worker();
    const echo = writeTool({ execute: (args) => args });
    await call(echo, large, "c1");
    expect(tap.appends.map(({ stream }) => stream[0]).join("")).toMatch(/^pp+r+pp+r$/);
    for (const { record } of tap.appends) {
      expect(Buffer.byteLength(record)).toBeLessThanOrEqual(MAX_RECORD_BYTES);
      expect(record.isWellFormed()).toBe(true);
    }
    expect((await worker().call(echo, large, "c1")).result === large).toBe(true);
  });

  it("is loaded only when it is asked for", async () => {
    const { worker } = createWorld();
    await worker().call(writeTool({ execute: () => "a".repeat(100_000) }), ORDER);
    const { run, call, tap } = worker();
    await inspect(run);
    await call(writeTool(), OTHER_ORDER);
    expect(tap.reads.filter(({ stream }) => stream.startsWith("payload/"))).toEqual([]);
  });

  it.each([
    ["changed", replacing("aaa", "aba")],
    ["cut short", (chunks) => chunks.slice(0, -1)],
  ])("that was %s is an error, and no reason to run again", async (_, change) => {
    const { worker, dump, rewrite } = createWorld();
    const screenshot = writeTool({ execute: () => "a".repeat(300_000) });
    await worker().call(screenshot, ORDER, "c1");
    await rewrite(
      change,
      Object.keys(await dump()).find((name) => name.startsWith("payload/")),
    );
    await expect(worker().call(screenshot, ORDER, "c1")).rejects.toEqual(coded("journal-corrupt", "payload"));
    expect(timesRun(screenshot)).toBe(1);
  });
});
