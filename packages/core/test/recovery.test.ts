import { describe, expect, it, vi } from "vitest";
import { inspect, inspectCall, listRuns, recover, resolveCall, resume, submitApproval } from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { replacing } from "./support/stored-records.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld, LEASE_MS, SETTLE_MS } from "./support/world.ts";

const APPLIED = () => ({ status: "applied", result: "found" });
const NOT_APPLIED = () => ({ status: "not-applied" });

async function crashed(reconcile) {
  const world = createWorld();
  const refund = writeTool({ reconcile });
  await world.crashIn(refund, ORDER, "c1");
  const worker = world.worker();
  return { ...world, ...worker, refund, mend: () => world.clock.finish(resume(worker.run, { tools: [refund] })) };
}

describe("a reconciler", () => {
  it("that finds the effect, by the attempt's arguments and key, finishes the call", async () => {
    const { mend, call, refund } = await crashed(vi.fn(APPLIED));
    expect(await mend()).toMatchObject({ status: "READY", blockedBy: [], unresolved: [] });
    const [[, { idempotencyKey }]] = refund.execute.mock.calls;
    expect(refund.reconcile).toHaveBeenCalledExactlyOnceWith(ORDER, expect.objectContaining({ idempotencyKey }));
    expect(await call(refund, ORDER)).toMatchObject({ result: "found", replayed: true });
  });

  it("that finds nothing is believed only after settleMs, and the call then starts", async () => {
    const { clock, mend, refund } = await crashed(NOT_APPLIED);
    expect(await mend()).toMatchObject({ status: "BLOCKED_NEEDS_GATE", unresolved: [{ toolCallId: "c1" }] });
    expect(timesRun(refund)).toBe(1);
    await clock.advance(SETTLE_MS);
    expect(await mend()).toMatchObject({ status: "READY", outcomes: [{ result: { refund: 2 } }] });
  });

  it("that began too early is not believed, however late it answers", async () => {
    const scene = await crashed(() => scene.clock.sleep(SETTLE_MS + SECOND).then(NOT_APPLIED));
    expect((await scene.mend()).status).toBe("BLOCKED_NEEDS_GATE");
    expect(timesRun(scene.refund)).toBe(1);
  });

  it.each([
    ["is missing", undefined, "no `reconcile`"],
    ["cannot tell", () => ({ status: "unknown" }), "could not tell"],
    ["answers nothing", () => undefined, "could not tell"],
    ["throws", throwing(new Error("HTTP 503")), "HTTP 503"],
    ["hangs", forever, "did not answer"],
  ])("that %s leaves the run blocked, and says why", async (_, reconcile, words) => {
    const { clock, mend, refund } = await crashed(reconcile);
    await clock.advance(HOUR);
    expect(await mend()).toMatchObject({
      status: "BLOCKED_NEEDS_GATE",
      unresolved: [{ reason: expect.stringContaining(words) }],
    });
    expect(timesRun(refund)).toBe(1);
  });

  it("that acts on a lapsed call which its owner has since committed changes nothing", async () => {
    const { clock, worker } = createWorld();
    const held = heldTool({ timeoutMs: SECOND });
    await worker().call(held.tool, ORDER, "c1");
    await clock.advance(2 * MINUTE);
    function reconcile() {
      held.end("the owner's");
      return clock.sleep(SECOND).then(NOT_APPLIED);
    }
    const refund = writeTool({ reconcile });
    expect(await clock.finish(resume(worker().run, { tools: [refund] }))).toMatchObject({
      status: "READY",
      unresolved: [],
    });
    expect((await worker().call(refund, ORDER, "c1")).result).toBe("the owner's");
    expect(timesRun(refund)).toBe(0);
  });

  it("does not restart a call for ever", async () => {
    const { clock, worker } = createWorld();
    const { call, run, runtime } = worker();
    const refund = writeTool({ execute: throwing(new Error("socket hang up")), reconcile: NOT_APPLIED });
    await call(refund, ORDER, "c1");
    for (let sweep = 0; sweep < 6; sweep++) {
      await clock.advance(MINUTE);
      await clock.finish(recover(runtime, { tools: [refund] }));
    }
    expect(timesRun(refund)).toBe(3);
    expect((await inspect(run)).status).toBe("READY");
  });
});

describe("resume", () => {
  it("starts an approved call with its stored principal, facts and dates, given its tool", async () => {
    const rule = vi.fn(() => "require-approval");
    const { clock, worker } = createWorld({ policy: ruling(rule) });
    const refund = writeTool();
    const args = { ...ORDER, due: new Date(0) };
    const { request } = await worker()
      .inRun("run-1", { principal: "agent" })
      .call(refund, args, "c1", { facts: { tier: "gold" } });
    const { run } = worker();
    await submitApproval(run, sign(request));
    expect((await clock.finish(resume(run, { tools: [readTool()] }))).outcomes).toEqual([]);
    await clock.finish(resume(run, { tools: [refund] }));
    expect(rule).toHaveBeenLastCalledWith(expect.objectContaining({ principal: "agent", facts: { tier: "gold" } }));
    expect(refund.execute).toHaveBeenCalledExactlyOnceWith(args, expect.objectContaining({ principal: "agent" }));
  });

  it("does not start a reworded call that was only turned away by the block", async () => {
    const { mend, call, refund } = await crashed(APPLIED);
    await call(refund, { ...ORDER, note: "reworded" });
    expect(await mend()).toMatchObject({ status: "READY", outcomes: [] });
    expect(timesRun(refund)).toBe(1);
  });

  it("refuses two tools of one name", async () => {
    const { run } = createWorld().worker();
    await expect(resume(run, { tools: [writeTool(), writeTool()] })).rejects.toEqual(coded("invalid-config", "refund"));
  });
});

describe("recover", () => {
  it("mends every open run, page after page, and reads no other", async () => {
    const { clock, crashIn, worker } = createWorld();
    const refund = writeTool({ reconcile: APPLIED });
    for (let index = 0; index < 105; index++)
      await crashIn(refund, ORDER, "c1", { runId: `a/%${index}`, lapse: false });
    await worker().inRun("finished").call(refund, ORDER);
    await clock.advance(LEASE_MS);
    const { runtime, tap } = worker();
    const { runs, failures } = await recover(runtime, { tools: [refund] });
    expect(new Set(runs.filter(({ status }) => status === "READY").map(({ runId }) => runId)).size).toBe(105);
    expect(failures).toEqual([]);
    expect(tap.reads.map(({ stream }) => stream)).not.toContain("run/default/finished");
    expect((await listRuns(runtime, { open: true })).runs).toEqual([]);
  });

  it("reports a corrupt run and goes on, within the tenant that it was given", async () => {
    const { crashIn, rewrite, runtime, refund } = await crashed(APPLIED);
    await crashIn(refund, ORDER, "c1", { runId: "run-2" });
    await crashIn(refund, ORDER, "c1", { tenant: "default-2" });
    await rewrite(replacing("A1", "A2"));
    expect(await recover(runtime, { tools: [refund], tenant: "default" })).toMatchObject({
      runs: [{ runId: "run-2", status: "READY" }],
      failures: [{ runId: "run-1", error: coded("journal-corrupt") }],
    });
  });
});

describe("a run is open", () => {
  it("while a write awaits approval, is approved, runs, is unknown or is cleared", async () => {
    const { clock, worker } = createWorld({ policy: ruling("require-approval") });
    const { run, runtime, call, begin } = worker();
    const held = heldTool();
    const { request } = await call(held.tool, ORDER, "c1");
    const steps = [
      () => {},
      () => submitApproval(run, sign(request)),
      () => void begin(held.tool, ORDER, "c1"),
      () => held.fail(new Error("socket hang up")),
      () => resolveCall(run, attemptOf("c1"), { status: "not-applied", actor: "on-call" }),
      () => call(writeTool(), ORDER, "c1"),
    ];
    const open = [];
    for (const step of steps) {
      await step();
      await clock.advance(MINUTE);
      open.push((await listRuns(runtime, { open: true })).runs.length);
    }
    expect(open).toEqual([1, 1, 1, 1, 1, 0]);
  });

  it("no longer, a week after recovery has noted that its approval expired", async () => {
    const { clock, worker } = createWorld({ policy: ruling("require-approval") });
    const { runtime, call } = worker();
    await call(writeTool(), ORDER);
    await clock.advance(24 * HOUR);
    await recover(runtime, { tools: [] });
    expect((await listRuns(runtime, { open: true })).runs).toHaveLength(1);
    await clock.advance(7 * 24 * HOUR);
    await recover(runtime, { tools: [] });
    expect((await listRuns(runtime, { open: true })).runs).toEqual([]);
  });
});

describe("inspection", () => {
  it("finds a new run ready, and does not create it", async () => {
    const { worker, dump } = createWorld();
    expect(await inspect(worker().run)).toEqual({
      status: "READY",
      blockedBy: [],
      receipts: [],
      head: null,
      pruned: false,
    });
    expect((await resume(worker().run)).status).toBe("READY");
    expect(await dump()).toEqual({});
  });

  it("shows each call, oldest first, and writes nothing", async () => {
    const { worker, crashIn } = createWorld();
    await worker().call(writeTool(), OTHER_ORDER, "z");
    await worker().call(readTool({ execute: throwing(new Error("no such order")) }), ORDER, "m");
    await crashIn(writeTool(), ORDER, "a");
    const { run, tap } = worker();
    expect((await inspect(run)).receipts).toMatchObject([
      { toolCallId: "z", status: "succeeded" },
      { toolCallId: "m", status: "failed" },
      { toolCallId: "a", status: "unknown" },
    ]);
    expect(await inspectCall(run, "z")).toMatchObject({ args: OTHER_ORDER, result: { refund: 1 } });
    expect(await inspectCall(run, "m")).toMatchObject({ error: { message: "no such order" } });
    await expect(inspectCall(run, "c9")).rejects.toEqual(coded("unknown-call", "c9"));
    expect(tap.appends).toEqual([]);
  });
});

it("resume records more expired approvals than fit in one record", async () => {
  const { clock, worker, kinds } = createWorld({ policy: ruling({ decision: "require-approval", expiresInMs: HOUR }) });
  const { begin, run } = worker();
  const refund = writeTool();
  const calls = Array.from({ length: 600 }, (_, cents) => begin(refund, { cents }, String(cents).padEnd(256, "-")));
  await clock.finish(Promise.all(calls));
  await clock.advance(HOUR);
  expect((await clock.finish(resume(run))).status).toBe("READY");
  expect((await kinds()).filter((kind) => kind === "APPROVAL_EXPIRED")).toHaveLength(600);
});
