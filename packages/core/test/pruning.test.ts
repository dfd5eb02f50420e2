import { describe, expect, it, vi } from "vitest";
import {
  callTool,
  inspect,
  memoryStore,
  NotAppliedError,
  OncewardError,
  openTrajectory,
  pruneRuns,
  recordStep,
  resolveCall,
  sealDecision,
} from "../src/index.ts";
import { ruling } from "./support/approvers.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const key = (args) => args.orderId;
const PRUNED_ONE = { pruned: 1, failures: [] };

/** "run-1" holds secrets, small and large, and the key "A1". It has been idle for an hour. */
async function idleRun() {
  const world = createWorld();
  const owner = world.worker();
  const refund = writeTool({ key, execute: () => "secret".repeat(50_000) });
  await owner.call(refund, ORDER, "c1");
  await recordStep(owner.run, "turn-1", () => "secret");
  await world.clock.advance(HOUR);
  return { ...world, owner, refund };
}

const prune = ({ runtime }, options) => pruneRuns(runtime, { olderThanMs: HOUR, ...options });

describe("a pruned run", () => {
  it("keeps only a tombstone and its closing node, which still vouches for its head", async () => {
    const { worker, owner, dump, kinds } = await idleRun();
    const { head } = await inspect(owner.run);
    expect(await prune(worker())).toEqual({ examined: 1, ...PRUNED_ONE });
    expect(await kinds()).toEqual(["PRUNED", "CLOSED"]);
    expect(JSON.stringify(await dump())).not.toMatch(/secret|A1/);
    expect(await inspect(worker().run, { expectHead: head })).toMatchObject({ pruned: true, receipts: [] });
    expect((await prune(worker())).pruned).toBe(0);
  });

  it("also loses a large payload that a crash left without a node", async () => {
    const { worker, dump } = await idleRun();
    const doomed = worker();
    doomed.tap.once("STEP", throwing(new OncewardError("store-full", "No space left.")));
    await expect(recordStep(doomed.run, "turn-2", () => "orphan".repeat(10_000))).rejects.toEqual(coded("store-full"));
    expect(JSON.stringify(await dump())).toContain("orphan");
    await prune(worker());
    expect(JSON.stringify(await dump())).not.toContain("orphan");
  });

  it("refuses everything, in a new runtime and in one that remembers it", async () => {
    const { worker, owner, refund } = await idleRun();
    await prune(worker());
    const closed = coded("run-closed", "new run id");
    for (const { call, run } of [owner, worker()]) {
      await expect(call(refund, ORDER, "c1")).rejects.toEqual(closed);
      await expect(call(writeTool(), OTHER_ORDER)).rejects.toEqual(closed);
      await expect(sealDecision(run, { tool: "t", args: {} })).rejects.toEqual(closed);
      await expect(recordStep(run, "turn-1", () => "again")).rejects.toEqual(closed);
    }
  });

  it("leaves its keys used, and its result with a rival that already had it", async () => {
    const { worker, refund } = await idleRun();
    const [early, late] = [worker().inRun("run-2"), worker().inRun("run-3")];
    await early.call(refund, ORDER, "c2");
    expect(await prune(worker())).toMatchObject(PRUNED_ONE);
    expect((await early.call(refund, ORDER, "c2")).result).toHaveLength(300_000);
    expect(await late.call(refund, ORDER)).toMatchObject({ status: "succeeded", resultOmitted: true });
    expect((await late.call(refund, { ...ORDER, cents: 1 })).status).toBe("conflict");
    expect(timesRun(refund)).toBe(1);
  });

  it("leaves an abandoned key abandoned, and an unused one free", async () => {
    const { clock, worker, crashIn } = createWorld();
    await worker().call(writeTool({ key, execute: throwing(new NotAppliedError()) }), OTHER_ORDER);
    await crashIn(writeTool({ key }), ORDER, "c1");
    await resolveCall(worker().run, attemptOf("c1"), { status: "abandoned", actor: "on-call" });
    await clock.advance(HOUR);
    expect(await prune(worker())).toMatchObject(PRUNED_ONE);
    const { call } = worker().inRun("run-2");
    expect((await call(writeTool({ key }), ORDER)).status).toBe("abandoned");
    expect((await call(writeTool({ key }), OTHER_ORDER)).replayed).toBe(false);
  });
});

describe("pruning leaves alone", () => {
  it("a write whose lease expired long ago, which still blocks", async () => {
    const { clock, worker, crashIn } = createWorld();
    await crashIn(writeTool(), ORDER, "c1");
    await clock.advance(10_000 * HOUR);
    expect((await prune(worker())).pruned).toBe(0);
    expect((await worker().call(writeTool(), ORDER)).blockedBy).toEqual([attemptOf("c1")]);
  });

  it("a run that awaits approval", async () => {
    const { clock, worker } = createWorld({ policy: ruling("require-approval") });
    await worker().call(writeTool(), ORDER);
    await clock.advance(2 * HOUR);
    expect((await prune(worker())).pruned).toBe(0);
  });

  it("a younger run, another tenant's, and everything in a dry run", async () => {
    const { worker, dump } = await idleRun();
    const before = await dump();
    const onRun = vi.fn();
    expect((await prune(worker(), { olderThanMs: HOUR + 1 })).pruned).toBe(0);
    expect((await prune(worker(), { tenant: "acme" })).examined).toBe(0);
    expect((await prune(worker(), { dryRun: true, onRun })).pruned).toBe(1);
    expect(onRun).toHaveBeenCalledExactlyOnceWith({ tenant: "default", runId: "run-1", pruned: true });
    expect(await dump()).toEqual(before);
  });

  it("a run that wakes just as it is being closed", async () => {
    const { worker, owner } = await idleRun();
    const pruner = worker();
    pruner.tap.once("CLOSED", (land) => owner.begin(writeTool(), OTHER_ORDER).then(land));
    expect(await prune(pruner)).toMatchObject({ pruned: 0, failures: [] });
    expect((await inspect(worker().run)).receipts).toHaveLength(2);
  });

  it.each([HOUR - 1, undefined, "30d"])("every run when the age is %o", async (olderThanMs) => {
    await expect(prune(createWorld().worker(), { olderThanMs })).rejects.toEqual(
      coded("invalid-request", "olderThanMs"),
    );
  });
});

it.each([1, 2, 3])(
  "pruning that stops after %i writes keeps the key used, and the next one finishes it",
  async (writes) => {
    const { clock, worker, refund, dump, kinds } = await idleRun();
    let left = writes;
    const rationed =
      (write) =>
      (...given) =>
        left-- > 0 ? write(...given) : Promise.reject(new Error("killed"));
    const wrap = ({ journal, ...store }) => ({
      ...store,
      journal: { ...journal, append: rationed(journal.append), prune: rationed(journal.prune) },
    });
    expect((await clock.finish(prune(worker({ wrap })))).failures).toHaveLength(1);
    await expect(worker().call(writeTool(), OTHER_ORDER)).rejects.toEqual(coded("run-closed"));
    expect((await worker().inRun("run-2").call(refund, ORDER)).replayed).toBe(true);

    expect(await prune(worker())).toMatchObject(PRUNED_ONE);
    expect(await kinds()).toEqual(["PRUNED", "CLOSED"]);
    expect(JSON.stringify(await dump())).not.toContain("secret");
  },
);

it("a rival whose holder is pruned while it fetches the result gets a replay without one", async () => {
  const { worker, refund } = await idleRun();
  const pruner = worker();
  const shared = worker().tap.journal;
  const journal = {
    ...shared,
    async *read(stream, from) {
      if (stream.startsWith("payload/")) await prune(pruner);
      yield* shared.read(stream, from);
    },
  };
  const rival = worker({ store: { ...memoryStore(), journal } }).inRun("run-2");
  expect(await rival.call(refund, ORDER)).toMatchObject({ status: "succeeded", replayed: true, resultOmitted: true });
});

describe("erasing", () => {
  async function customers() {
    const world = createWorld();
    const { runtime } = world.worker();
    const call = (runId, principal, execute = () => "paid") =>
      callTool(openTrajectory(runtime, runId, { principal }), writeTool({ execute }), ORDER);
    await call("ann's", "ann");
    await call("bob's", "bob");
    await call("shared", "bob");
    await call("shared", "ann");
    await call("blocked", "ann", throwing(new Error("socket hang up")));
    await world.clock.advance(120_000);
    const erase = async (options) => {
      const runIds = [];
      const { kept } = await pruneRuns(runtime, { ...options, onRun: (run) => run.pruned && runIds.push(run.runId) });
      return [runIds.sort(), kept.map(({ runId, why }) => `${runId}: ${why}`)];
    };
    return { runtime, erase, call };
  }

  it("takes each run in which a principal called, if only with a repeat, and names those that stay", async () => {
    const { erase } = await customers();
    const expected = [["ann's", "shared"], ["blocked: open"]];
    expect(await erase({ principal: "ann", dryRun: true })).toEqual(expected);
    expect(await erase({ principal: "ann" })).toEqual(expected);
    expect(await erase({ principal: "bob" })).toEqual([["bob's"], []]);
  });

  it("takes named runs that have been idle for two minutes, and makes none that is missing", async () => {
    const { runtime, erase, call } = await customers();
    await call("fresh", "cy");
    expect(await erase({ runIds: ["fresh"] })).toEqual([[], ["fresh: recent"]]);
    expect(await erase({ runIds: [] })).toEqual([[], []]);
    expect(await erase({ runIds: ["bob's"], olderThanMs: HOUR })).toEqual([[], ["bob's: recent"]]);
    expect(await erase({ runIds: ["bob's", "bob's", "typo"] })).toEqual([["bob's"], ["typo: missing"]]);
    expect(await inspect(openTrajectory(runtime, "typo"))).toMatchObject({ head: null });
  });

  it.for([
    {},
    { principal: undefined },
    { principal: "" },
    { runIds: "bob's" },
    { principal: "ann", olderThanMs: 1_000 },
  ])("refuses %j", async (options) => {
    await expect(pruneRuns((await customers()).runtime, options)).rejects.toEqual(coded("invalid-request"));
  });
});
