import { describe, expect, it, vi } from "vitest";
import { inspect, recover, resolveCall, resume } from "../src/index.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, createWorld, LEASE_MS } from "./support/world.ts";

/** A refund, "c1", whose tool is running in `owner`. */
async function running(definition) {
  const world = createWorld();
  const owner = world.worker();
  const held = heldTool(definition);
  const outcome = owner.begin(held.tool, ORDER, "c1");
  await world.clock.advance();
  return { ...world, owner, held, outcome };
}

describe("a live write", () => {
  it("that outlasts its lease is left alone by a second submission and by recover", async () => {
    const { clock, worker } = createWorld({ leaseMs: SECOND, settleMs: 0 });
    const reconcile = vi.fn(() => ({ status: "not-applied" }));
    const refund = writeTool({ execute: () => clock.sleep(5 * SECOND).then(() => "paid"), reconcile });
    const first = worker().begin(refund, ORDER, "c1");
    await clock.advance(2 * SECOND);
    const second = worker().begin(refund, ORDER, "c1");
    for (let sweep = 0; sweep < 2; sweep++) {
      await clock.advance(SECOND);
      expect((await recover(worker().runtime, { tools: [refund] })).runs).toMatchObject([{ status: "RUNNING" }]);
    }
    expect(await clock.finish(Promise.all([first, second]))).toMatchObject([{ result: "paid" }, { result: "paid" }]);
    expect(timesRun(refund)).toBe(1);
    expect(reconcile).not.toHaveBeenCalled();
  });

  it("holds back another runtime's writes for waitMs, 30 s by default", async () => {
    const { clock, worker, held } = await running();
    const { call } = worker();
    const email = writeTool({ name: "email" });
    const since = clock.now();
    expect((await call(email, ORDER, "c2", { waitMs: 0 })).status).toBe("in-progress");
    expect(clock.now()).toBe(since);
    expect((await call(email, ORDER, "c2")).status).toBe("in-progress");
    expect(clock.now() - since).toBe(30 * SECOND);
    held.end();
    expect(await call(email, ORDER, "c2")).toMatchObject({ status: "succeeded", replayed: false });
  });

  it("holds back neither reads nor its own runtime's writes", async () => {
    const { worker, owner } = await running();
    expect((await worker().call(readTool(), ORDER, "c2", { waitMs: 0 })).status).toBe("succeeded");
    expect((await owner.call(writeTool(), OTHER_ORDER, "c3", { waitMs: 0 })).status).toBe("succeeded");
  });

  it("rides out an outage that is shorter than its lease", async () => {
    const { clock, owner, held, worker } = await running();
    owner.tap.down = true;
    await clock.advance(LEASE_MS * 0.7);
    owner.tap.down = false;
    await clock.advance(2 * LEASE_MS);
    expect(held.signal().aborted).toBe(false);
    expect((await inspect(worker().run)).status).toBe("RUNNING");
  });

  it("leaves no timer behind when it ends", async () => {
    const { clock, held, outcome } = await running({ concurrency: { resource: () => "ledger", mode: "shared" } });
    await clock.advance(MINUTE);
    held.end();
    await clock.finish(outcome);
    expect(clock.pendingTimers()).toBe(0);
  });
});

describe("a lease that lapses", () => {
  it("turns a running write into an unknown one, and a waiting one into a blocked one", async () => {
    const { clock, worker, owner } = await running();
    owner.freeze();
    const waiting = worker().begin(writeTool(), OTHER_ORDER);
    await clock.advance(LEASE_MS - 1);
    expect((await inspect(worker().run)).status).toBe("RUNNING");
    await clock.advance(1);
    expect((await inspect(worker().run)).status).toBe("BLOCKED_NEEDS_GATE");
    expect((await clock.finish(waiting)).blockedBy).toEqual([attemptOf("c1")]);
  });

  it("aborts the tool's signal just when the last confirmed lease ends", async () => {
    const { clock, worker, owner, held } = await running();
    await clock.advance(MINUTE);
    owner.tap.down = true;
    const { leaseExpiresAt } = (await inspect(worker().run)).receipts[0].attempts[0];
    await clock.advance(leaseExpiresAt - clock.now() - 1);
    expect(held.signal().aborted).toBe(false);
    await clock.advance(1);
    expect(held.signal().aborted).toBe(true);
  });

  it("does not hide the result from the caller, and that result lifts the block", async () => {
    const { clock, worker, owner, held, outcome } = await running();
    const thaw = owner.freeze();
    await clock.advance(HOUR / 10);
    thaw();
    await clock.advance();
    held.end("paid");
    expect(await clock.finish(outcome)).toMatchObject({ status: "succeeded", result: "paid" });
    expect((await inspect(worker().run)).status).toBe("READY");
  });

  it("is not taken up again by an owner that wakes after its attempt was found not applied", async () => {
    const { clock, worker, owner, held, kinds } = await running();
    const thaw = owner.freeze();
    await clock.advance(MINUTE);
    await resolveCall(worker().run, attemptOf("c1"), { status: "not-applied", actor: "on-call" });
    thaw();
    await clock.advance(LEASE_MS);
    expect([held.signal().aborted, (await kinds()).at(-1)]).toEqual([true, "RESOLUTION"]);
  });

  it("is the gate's one lease after an abort, and the journal's ten minutes after it", async () => {
    const concurrency = { resource: () => "ledger", mode: "exclusive" };
    const { clock, worker, records } = await running({ timeoutMs: SECOND, concurrency });
    const rival = () => worker().inRun("run-2").call(writeTool({ concurrency }), ORDER, "c2", { waitMs: 0 });
    await clock.advance(SECOND + LEASE_MS);
    expect((await rival()).status).toBe("in-progress");
    await clock.advance(LEASE_MS);
    expect((await rival()).status).toBe("succeeded");
    await clock.advance(10 * MINUTE - LEASE_MS);
    const written = await records();
    await clock.advance(MINUTE);
    expect(await records()).toEqual(written);
    expect(clock.pendingTimers()).toBe(0);
  });
});

describe("a start that is slow to be acknowledged", () => {
  it.each([
    [500, ["applied"]],
    [501, ["not-started", "applied"]],
  ])("after %i ms of a 1 s lease leaves the attempts %j", async (delayMs, statuses) => {
    const { clock, worker } = createWorld({ leaseMs: SECOND });
    const { call, tap, run } = worker();
    const refund = writeTool();
    tap.once("START", (land) => clock.sleep(delayMs).then(land));
    expect((await call(refund, ORDER)).status).toBe("succeeded");
    expect((await inspect(run)).receipts[0].attempts.map(({ status }) => status)).toEqual(statuses);
    expect(timesRun(refund)).toBe(1);
  });

  it("every time gives up with advice, and blocks nothing", async () => {
    const { clock, worker } = createWorld({ leaseMs: SECOND });
    const { call, tap, run } = worker();
    const refund = writeTool();
    tap.onAppend = (_, land) => clock.sleep(600).then(land);
    expect(await call(refund, ORDER)).toMatchObject({
      status: "in-progress",
      reason: expect.stringContaining("leaseMs"),
    });
    expect(timesRun(refund)).toBe(0);
    expect((await inspect(run)).status).toBe("READY");
  });

  it("does not invoke its tool if a parallel write has become unknown meanwhile", async () => {
    const { clock, owner, held } = await running();
    const email = writeTool({ name: "email" });
    owner.tap.once("START", (land) => {
      held.fail(new Error("socket hang up"));
      return clock.sleep(10).then(land);
    });
    expect((await owner.call(email, ORDER)).blockedBy).toEqual([attemptOf("c1")]);
    expect(timesRun(email)).toBe(0);
  });
});

describe("resume waits", () => {
  it("until a dead worker's lease has lapsed", async () => {
    const { clock, worker, owner } = await running();
    owner.freeze();
    const since = clock.now();
    expect((await clock.finish(resume(worker().run))).status).toBe("BLOCKED_NEEDS_GATE");
    expect(clock.now() - since).toBe(LEASE_MS);
  });

  it("only until a live worker has renewed its lease", async () => {
    const { clock, worker } = await running();
    const since = clock.now();
    expect((await clock.finish(resume(worker().run))).status).toBe("RUNNING");
    expect(clock.now() - since).toBeLessThan(LEASE_MS / 2);
  });

  it("for nothing when the doubt is already recorded", async () => {
    const { worker } = createWorld();
    await worker().call(writeTool({ execute: throwing(new Error("socket hang up")) }), ORDER);
    expect((await resume(worker().run)).status).toBe("BLOCKED_NEEDS_GATE");
  });
});
