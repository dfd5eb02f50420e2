import { describe, expect, it } from "vitest";
import { MAX_RECORD_BYTES } from "../src/adapter.ts";
import { inspect } from "../src/index.ts";
import { forever } from "./support/journal-tap.ts";
import { nodesIn } from "./support/stored-records.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, timesRun, writeTool } from "./support/tools.ts";
import { MINUTE, SECOND } from "./support/virtual-clock.ts";
import { coded, createWorld, LEASE_MS, RUN_STREAM } from "./support/world.ts";

const reset = () => Promise.reject(new Error("ECONNRESET"));
const orders = (count, more) => Array.from({ length: count }, (_, cents) => ({ cents, ...more }));

describe("the cost of a call", () => {
  it("is two appends and no read", async () => {
    const { call, tap } = createWorld().worker();
    await call(writeTool(), ORDER);
    await call(readTool(), ORDER);
    expect(tap.reads).toEqual([]);
    expect(tap.appends.map(({ record, open }) => [...nodesIn(record).map(({ kind }) => kind), open])).toEqual([
      ["OPENED", "DECISION_SEAL", "POLICY_DECISION", "START", true],
      ["OBSERVATION", false],
      ["DECISION_SEAL", "POLICY_DECISION", "START", false],
      ["OBSERVATION", false],
    ]);
  });

  it("is shared among the parallel calls of a run", async () => {
    const { begin, tap } = createWorld().worker();
    const refund = writeTool();
    await Promise.all(orders(50).map((args) => begin(refund, args)));
    expect([timesRun(refund), tap.appends.length]).toEqual([50, 2]);
  });

  it("spills into more records when parallel calls would not fit in one", async () => {
    const { begin, tap } = createWorld().worker();
    const echo = writeTool({ execute: (args) => args });
    const all = orders(50, { note: "é".repeat(7_000) });
    expect((await Promise.all(all.map((args) => begin(echo, args)))).map(({ result }) => result)).toEqual(all);
    expect(Math.max(...tap.appends.map(({ record }) => Buffer.byteLength(record)))).toBeLessThanOrEqual(
      MAX_RECORD_BYTES,
    );
  });

  it("is one read of the tail for a replay, since no answer comes from the cache alone", async () => {
    const { call, tap } = createWorld().worker();
    await call(writeTool(), ORDER, "c1");
    await call(writeTool(), ORDER, "c1");
    expect(tap.reads).toEqual([{ stream: RUN_STREAM, from: 1 }]);
    tap.down = true;
    await expect(call(writeTool(), ORDER, "c1")).rejects.toEqual(coded("store-unavailable"));
  });
});

describe("writers that race", () => {
  it("decide again on what the winner wrote", async () => {
    const { worker, crashIn } = createWorld();
    const stale = worker();
    const refund = writeTool();
    await stale.call(readTool(), ORDER);
    await crashIn(refund, ORDER, "c1");
    expect((await stale.call(refund, OTHER_ORDER)).status).toBe("blocked");
    expect(timesRun(refund)).toBe(1);
  });

  it("all get their turn, on one chain", async () => {
    const { clock, worker } = createWorld();
    const refund = writeTool();
    await clock.finish(Promise.all(orders(12).map((args) => worker().begin(refund, args))));
    expect((await inspect(worker().run)).receipts.map(({ status }) => status)).toEqual(Array(12).fill("succeeded"));
    expect(timesRun(refund)).toBe(12);
  });

  it("give up when they can never win", async () => {
    const { call, tap } = createWorld().worker();
    tap.onAppend = async () => "taken";
    await expect(call(writeTool(), ORDER)).rejects.toEqual(coded("store-unavailable", "fewer workers"));
  });

  it("in one record do not share a refusal", async () => {
    const { begin } = createWorld({ limits: { callsPerRun: 2 } }).worker();
    const settled = await Promise.allSettled(orders(3).map((args) => begin(writeTool(), args)));
    expect(settled.map(({ value, reason }) => value?.status ?? reason.code)).toEqual([
      "succeeded",
      "succeeded",
      "limit-exceeded",
    ]);
  });
});

describe.each(["START", "OBSERVATION"])("an append of %s is made once, with the same bytes,", (kind) => {
  it.each([
    ["its reply is an error", (land) => land().then(reset)],
    ["its reply never comes", (land) => land().then(forever)],
    ["the SDK retries it and is told that it is taken", (land) => land().then(land)],
    ["it never arrived", reset],
    ["it lands after its repeat", (land, clock) => clock.sleep(SECOND).then(land) && reset()],
  ])("when %s", async (_, fault) => {
    const { clock, worker, kinds } = createWorld();
    const { call, tap } = worker();
    const refund = writeTool();
    tap.once(kind, (land) => fault(land, clock));
    expect(await call(refund, ORDER)).toMatchObject({ result: { refund: 1 } });
    await clock.advance(MINUTE);
    expect((await kinds()).filter((written) => written !== "HEARTBEAT")).toEqual([
      "OPENED",
      "DECISION_SEAL",
      "POLICY_DECISION",
      "START",
      "OBSERVATION",
    ]);
    expect(new Set(tap.appends.filter(({ record }) => record.includes(kind)).map(({ record }) => record)).size).toBe(1);
  });
});

describe("a start whose reply was lost", () => {
  it("is not mistaken for a rival's start at the same position", async () => {
    const { clock, worker } = createWorld();
    const [first, rival, held] = [worker(), worker(), heldTool()];
    first.tap.once("START", () => rival.begin(held.tool, ORDER, "c1") && clock.sleep(10).then(reset));
    expect((await first.call(held.tool, ORDER, "c1", { waitMs: SECOND })).status).toBe("in-progress");
    expect(timesRun(held.tool)).toBe(1);
  });

  it.each([
    [0, "succeeded"],
    [LEASE_MS / 2, "succeeded"],
    [2 * LEASE_MS, "blocked"],
  ])(
    "and which lands %i ms after its caller gave up is disowned within a lease: a retry is %s",
    async (delayMs, status) => {
      const { clock, worker } = createWorld();
      const { call, tap } = worker();
      const refund = writeTool();
      let landLate = () => {};
      tap.once("START", (land) => {
        landLate = land;
        tap.down = true;
        return reset();
      });
      await expect(call(refund, ORDER, "c1")).rejects.toEqual(coded("store-unavailable"));
      tap.down = false;
      await clock.advance(delayMs);
      await landLate();
      await clock.advance(5 * SECOND);
      expect(timesRun(refund)).toBe(0);
      expect((await worker().call(refund, ORDER, "c1")).status).toBe(status);
    },
  );
});

describe("a store that lost the tail of a run", () => {
  it.each([
    ["a replay", ({ call }, refund) => call(refund, ORDER, "c1")],
    ["a new call", ({ call }, refund) => call(refund, OTHER_ORDER)],
    ["inspect", ({ run }) => inspect(run)],
  ])("is noticed by %s in a runtime that knew it", async (_, ask) => {
    const { worker, rewrite } = createWorld();
    const [witness, refund] = [worker(), writeTool()];
    await witness.call(refund, ORDER, "c1");
    await rewrite((records) => records.slice(0, -1));
    await expect(ask(witness, refund)).rejects.toEqual(coded("journal-corrupt"));
    expect(timesRun(refund)).toBe(1);
  });

  it("is noticed after a minute's idleness even when other records have filled the gap", async () => {
    const { clock, worker, rewrite } = createWorld();
    const witness = worker();
    await witness.call(writeTool(), ORDER);
    await rewrite(() => []);
    await worker().call(readTool(), ORDER);
    await clock.advance(MINUTE + 1);
    await expect(witness.call(writeTool(), OTHER_ORDER)).rejects.toEqual(coded("journal-corrupt", "lost or changed"));
  });
});

it("a read that breaks off goes on from where it was", async () => {
  const { clock, worker } = createWorld();
  for (const args of orders(5)) await worker().call(writeTool(), args);
  const wrap = ({ journal, ...store }) => {
    async function* read(stream, from) {
      for await (const entry of journal.read(stream, from)) yield entry.position > from ? await reset() : entry;
    }
    return { ...store, journal: { ...journal, read } };
  };
  expect(await clock.finish(inspect(worker({ wrap }).run))).toEqual(await inspect(worker().run));
});

describe("the cache of runs", () => {
  async function isCached({ inRun, tap }, runId) {
    const { length } = tap.reads;
    expect((await inRun(runId).call(writeTool(), ORDER, "c1")).replayed).toBe(true);
    return tap.reads[length].from > 0;
  }

  it.each([{ cachedRuns: 5 }, { cachedBytes: 1 }])(
    "within %j drops the least recently used, at the cost of a read",
    async (limits) => {
      const worker = createWorld({ limits }).worker();
      for (let index = 0; index < 10; index++) {
        await worker.inRun(`run-${index}`).call(writeTool(), ORDER, "c1");
        await isCached(worker, "run-0");
      }
      expect([
        await isCached(worker, "run-0"),
        await isCached(worker, "run-9"),
        await isCached(worker, "run-1"),
      ]).toEqual([true, true, false]);
    },
  );

  it("keeps a run whose tool is at work", async () => {
    const { clock, worker } = createWorld({ limits: { cachedRuns: 1 } });
    const [owner, held] = [worker(), heldTool()];
    const outcome = owner.begin(held.tool, ORDER, "c1");
    await clock.advance();
    await owner.inRun("run-2").call(writeTool(), ORDER);
    held.end("paid");
    await outcome;
    expect(await isCached(owner, "run-1")).toBe(true);
  });
});
