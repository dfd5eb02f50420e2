import { describe, expect, it } from "vitest";
import { inspect, listRuns, NotAppliedError, resolveCall, submitApproval } from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { heldTool, ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { dayAhead, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, createWorld, LEASE_MS, SETTLE_MS } from "./support/world.ts";

const key = (args) => args.orderId;
const HOLDER = { runId: "run-1", toolCallId: "c1" };

function twoRuns(options) {
  const world = createWorld(options);
  return { ...world, holder: world.worker(), rival: world.worker().inRun("run-2"), refund: writeTool({ key }) };
}

describe("a key that was used", () => {
  it("gives a new run the holder's result, and a conflict for another amount", async () => {
    const { holder, rival, refund } = twoRuns();
    await holder.call(refund, ORDER, "c1");
    expect(await rival.call(refund, ORDER, "c2")).toEqual({
      status: "succeeded",
      result: { refund: 1 },
      replayed: true,
      duplicateOf: HOLDER,
      toolCallId: "c2",
    });
    expect(await rival.call(refund, { ...ORDER, cents: 1 })).toMatchObject({
      status: "conflict",
      reason: expect.stringContaining("run-1"),
    });
    expect(timesRun(refund)).toBe(1);
  });

  it("is not overridden by repeat, repeatAfterMs or a new version", async () => {
    const { holder } = twoRuns();
    await holder.call(writeTool({ key }), ORDER, "c1");
    const eager = writeTool({ key, repeatAfterMs: 0, version: "2" });
    expect((await holder.call(eager, ORDER, "c2", { repeat: true })).duplicateOf).toEqual(HOLDER);
    expect((await holder.call(eager, ORDER, "c3")).replayed).toBe(true);
  });

  it("does not reach another key, tool or tenant, and names no stream", async () => {
    const { holder, rival, refund, dump } = twoRuns();
    await holder.call(refund, ORDER);
    expect((await rival.call(refund, OTHER_ORDER)).replayed).toBe(false);
    expect((await rival.call(writeTool({ key, name: "charge" }), ORDER)).replayed).toBe(false);
    expect((await rival.inRun("run-1", { tenant: "acme" }).call(refund, ORDER)).replayed).toBe(false);
    expect(Object.keys(await dump()).join()).not.toContain(ORDER.orderId);
  });

  it("shows its result only to a rival whose own policy does not deny it", async () => {
    const { worker, holder, refund } = twoRuns();
    await holder.call(refund, ORDER);
    const under = (answer) =>
      worker({ policy: ruling(answer) })
        .inRun(answer)
        .call(refund, ORDER);
    expect((await under("deny")).status).toBe("denied");
    expect((await under("require-approval")).result).toEqual({ refund: 1 });
  });

  it("passes on a large result, and one that was omitted", async () => {
    const { holder, rival } = twoRuns();
    const refund = writeTool({ key, execute: ({ orderId }) => (orderId === "A1" ? "a".repeat(300_000) : 1n) });
    for (const args of [ORDER, OTHER_ORDER]) await holder.call(refund, args);
    expect((await rival.call(refund, ORDER)).result).toHaveLength(300_000);
    expect(await rival.call(refund, OTHER_ORDER)).toMatchObject({ status: "succeeded", resultOmitted: true });
  });

  it("stops a call that was sealed before its tool had a key", async () => {
    const { worker, holder, rival, refund } = twoRuns();
    await worker({ policy: ruling("require-approval") })
      .inRun("run-2")
      .call(writeTool(), ORDER, "c2");
    await holder.call(refund, ORDER, "c1");
    expect((await rival.call(refund, ORDER, "c2")).duplicateOf).toEqual(HOLDER);
  });
});

describe("a rival", () => {
  it("among ten at once causes no second effect", async () => {
    const { clock, worker, refund } = twoRuns();
    const calls = Array.from({ length: 10 }, (_, index) => worker().inRun(`run-${index}`).begin(refund, ORDER));
    expect((await clock.finish(Promise.all(calls))).map(({ result }) => result)).toEqual(Array(10).fill({ refund: 1 }));
  });

  it("takes an unused claim that was dated ahead", async () => {
    const { clock, worker, rival, refund } = twoRuns();
    const ahead = worker({ environment: dayAhead(clock) });
    ahead.tap.once("START", forever);
    void ahead.begin(refund, ORDER, "c1");
    await clock.advance();
    expect(await rival.call(refund, ORDER, "c2")).toMatchObject({ status: "succeeded", replayed: false });
  });

  it("waits for a holder that runs, however old its claim", async () => {
    const { clock, holder, rival, refund } = twoRuns();
    const held = heldTool({ key });
    void holder.begin(held.tool, ORDER, "c1");
    await clock.advance(4 * LEASE_MS);
    const since = clock.now();
    expect((await rival.call(refund, ORDER, "c2")).status).toBe("in-progress");
    expect(clock.now() - since).toBe(30 * SECOND);
    void clock.sleep(SECOND).then(() => held.end("paid"));
    expect((await rival.call(refund, ORDER, "c2")).result).toBe("paid");
  });

  it.each([
    [
      { status: "applied", result: "found" },
      { status: "succeeded", result: "found" },
    ],
    [{ status: "abandoned" }, { status: "abandoned" }],
  ])("is blocked by a holder in doubt, and then shares the answer %j", async (resolution, outcome) => {
    const { crashIn, holder, rival, refund } = twoRuns();
    await crashIn(refund, ORDER, "c1");
    expect(await rival.call(refund, ORDER, "c2")).toMatchObject({ status: "blocked", blockedBy: [attemptOf("c1")] });
    await resolveCall(holder.run, attemptOf("c1"), { ...resolution, actor: "on-call" });
    expect(await rival.call(refund, ORDER, "c2")).toMatchObject(outcome);
    expect(timesRun(refund)).toBe(1);
  });

  it("ends for good, though it was approved, when its holder is abandoned", async () => {
    const { worker, crashIn, holder, refund } = twoRuns();
    const rival = worker({ policy: ruling("require-approval") }).inRun("run-2");
    await submitApproval(rival.run, sign((await rival.call(refund, ORDER, "c2")).request));
    await crashIn(refund, ORDER, "c1");
    await resolveCall(holder.run, attemptOf("c1"), { status: "abandoned", actor: "on-call" });
    expect((await rival.call(refund, ORDER, "c2")).status).toBe("abandoned");
    expect((await inspect(rival.run)).receipts).toMatchObject([{ status: "abandoned", attempts: [] }]);
    expect((await listRuns(rival.runtime, { open: true })).runs).toEqual([]);
    expect(timesRun(refund)).toBe(1);
  });

  it("takes the key, with any arguments, from a holder that ended with no effect", async () => {
    const { holder, rival, refund } = twoRuns();
    await holder.call(writeTool({ key, execute: throwing(new NotAppliedError()) }), ORDER, "c1");
    expect((await rival.call(refund, { ...ORDER, cents: 1 })).replayed).toBe(false);
    expect((await holder.call(refund, ORDER, "c3")).status).toBe("conflict");
  });

  it("cancels a cleared holder in its own run before it takes the key", async () => {
    const { clock, crashIn, holder, rival, refund } = twoRuns();
    await crashIn(refund, ORDER, "c1");
    await clock.advance(SETTLE_MS);
    await resolveCall(holder.run, attemptOf("c1"), { status: "not-applied", actor: "on-call" });
    expect((await rival.call(refund, ORDER)).replayed).toBe(false);
    expect(await holder.call(refund, ORDER, "c1")).toMatchObject({
      status: "cancelled",
      reason: expect.stringContaining("run-2"),
    });
  });

  it("gives a holder that stalls before its start one lease, and the holder then cannot start", async () => {
    const { clock, holder, rival, refund } = twoRuns({ limits: { portTimeoutMs: 10 * LEASE_MS } });
    holder.tap.once("START", (land) => clock.sleep(2 * LEASE_MS).then(land));
    const stalled = holder.begin(refund, ORDER, "c1");
    await clock.advance();
    expect((await rival.call(refund, ORDER, "c2", { waitMs: LEASE_MS - 1 })).status).toBe("in-progress");
    expect((await rival.call(refund, ORDER, "c2")).replayed).toBe(false);
    expect((await clock.finish(stalled)).status).toBe("cancelled");
    expect(timesRun(refund)).toBe(1);
  });

  it("is not held up by a call that only awaits approval", async () => {
    const { worker, rival, refund } = twoRuns();
    const waiting = worker({ policy: ruling("require-approval") });
    await waiting.call(refund, ORDER, "c1");
    expect((await rival.call(refund, ORDER, "c2", { waitMs: 0 })).replayed).toBe(false);
    expect((await waiting.call(refund, ORDER, "c1")).duplicateOf).toEqual({ runId: "run-2", toolCallId: "c2" });
    expect((await inspect(waiting.run)).status).toBe("READY");
  });

  it("is blocked by a claim whose call cannot be found", async () => {
    const { rewrite, holder, rival, refund } = twoRuns();
    await holder.call(refund, ORDER, "c1");
    await rewrite(() => []);
    expect(await rival.call(refund, ORDER)).toMatchObject({ status: "blocked", blockedBy: [HOLDER] });
    expect(timesRun(refund)).toBe(1);
  });
});

it("a keyed call whose claim cannot be written does not start", async () => {
  const { holder, refund } = twoRuns();
  holder.tap.onAppend = ({ stream }, land) => (stream.startsWith("key/") ? forever() : land());
  await expect(holder.call(refund, ORDER)).rejects.toMatchObject({ code: "store-unavailable" });
  expect(timesRun(refund)).toBe(0);
});
