import { describe, expect, it } from "vitest";
import { inspect, NotAppliedError, resolveCall } from "../src/index.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld, LEASE_MS, SETTLE_MS } from "./support/world.ts";

const answer = (run, status, { attempt = 1, ...more } = {}) =>
  resolveCall(run, { toolCallId: "c1", attempt }, { status, actor: "on-call", ...more });

/** A refund, "c1", whose worker crashed and whose lease has just lapsed. */
async function crashed(definition) {
  const world = createWorld();
  const refund = writeTool(definition);
  await world.crashIn(refund, ORDER, "c1");
  return { ...world, ...world.worker(), refund };
}

/** A refund, "c1", that timed out long ago and whose tool has yet to return. */
async function timedOut() {
  const world = createWorld();
  const worker = world.worker();
  const held = heldTool({ timeoutMs: SECOND });
  await worker.call(held.tool, ORDER, "c1");
  await world.clock.advance(12 * MINUTE);
  return { ...world, ...worker, held };
}

describe('"applied"', () => {
  it("is believed at once, unblocks the run and supplies the result", async () => {
    const { run, call, refund } = await crashed();
    const [blocker] = (await inspect(run)).blockedBy;
    const receipt = await resolveCall(run, blocker, {
      status: "applied",
      actor: "on-call",
      result: { refund: "re_1" },
    });
    expect(receipt.status).toBe("succeeded");
    expect(await call(refund, ORDER)).toMatchObject({ result: { refund: "re_1" }, replayed: true });
    expect((await call(refund, OTHER_ORDER)).status).toBe("succeeded");
  });

  it.each([undefined, 10n])("with the result %o replays as omitted", async (result) => {
    const { run, call, refund } = await crashed();
    await answer(run, "applied", { result });
    expect(await call(refund, ORDER, "c1")).toMatchObject({ status: "succeeded", resultOmitted: true });
  });

  it("may be repeated, and cannot be taken back", async () => {
    const { clock, run, call, refund } = await crashed();
    await answer(run, "applied", { result: "first" });
    await answer(run, "applied", { result: "first" });
    await expect(answer(run, "applied", { result: "second" })).rejects.toEqual(coded("not-in-doubt", "earlier answer"));
    await clock.advance(SETTLE_MS);
    await expect(answer(run, "not-applied")).rejects.toEqual(coded("not-in-doubt"));
    await expect(answer(run, "abandoned")).rejects.toEqual(coded("not-in-doubt"));
    expect((await call(refund, ORDER, "c1")).result).toBe("first");
  });

  it("corrects a tool that wrongly said it was not, and makes its call a twin again", async () => {
    const { run, call } = createWorld().worker();
    for (const id of ["c1", "retry"]) await call(writeTool({ execute: throwing(new NotAppliedError()) }), ORDER, id);
    await answer(run, "applied", { result: "found" });
    expect(await call(writeTool(), ORDER, "c2")).toMatchObject({ result: "found", replayed: true });
  });
});

describe('"not-applied"', () => {
  it.each([
    ["the runtime's", {}, SETTLE_MS],
    ["the tool's own", { settleMs: 5 * MINUTE }, 5 * MINUTE],
  ])("is believed only once %s settleMs has passed since the lease", async (_, definition, settleMs) => {
    const { clock, run } = await crashed(definition);
    const settlesAt = new Date(clock.now() + settleMs).toISOString();
    await clock.advance(settleMs - 1);
    await expect(answer(run, "not-applied")).rejects.toEqual(coded("too-early", settlesAt));
    await clock.advance(1);
    expect((await answer(run, "not-applied")).status).toBe("unstarted");
  });

  it("goes by when the lookup began, which cannot lie ahead", async () => {
    const { clock, run } = await crashed();
    const now = clock.now();
    await expect(answer(run, "not-applied", { lookedUpAt: now + MINUTE })).rejects.toEqual(coded("too-early"));
    await expect(answer(run, "not-applied", { lookedUpAt: now + 2 * MINUTE })).rejects.toEqual(
      coded("invalid-request", "future"),
    );
    await clock.advance(MINUTE);
    await expect(answer(run, "not-applied", { lookedUpAt: now })).rejects.toEqual(coded("too-early"));
  });

  it("counts from the tool's end, if it blocked its worker past the lease", async () => {
    const { clock, worker } = createWorld();
    const owner = worker();
    const held = heldTool();
    const outcome = owner.begin(held.tool, ORDER, "c1");
    await clock.advance(0);
    const thaw = owner.freeze();
    await clock.advance(5 * MINUTE);
    held.fail(new Error("ETIMEDOUT"));
    await clock.advance(0);
    thaw();
    await clock.finish(outcome);
    await expect(answer(worker().run, "not-applied")).rejects.toEqual(coded("too-early"));
    await clock.advance(LEASE_MS + SETTLE_MS);
    expect((await answer(worker().run, "not-applied")).status).toBe("unstarted");
  });

  it("counts from the last heartbeat's lease", async () => {
    const { clock, worker } = createWorld();
    const owner = worker();
    void owner.begin(heldTool().tool, ORDER, "c1");
    await clock.advance(5 * MINUTE);
    owner.freeze();
    await clock.advance(LEASE_MS);
    await expect(answer(worker().run, "not-applied")).rejects.toEqual(coded("too-early"));
  });

  it("lets the call start again, with the same idempotency key and the next fence", async () => {
    const { clock, run, call, refund } = await crashed();
    await clock.advance(SETTLE_MS);
    await answer(run, "not-applied");
    expect(await call(refund, ORDER, "c1")).toMatchObject({ status: "succeeded", replayed: false });
    const [[, first], [, second]] = refund.execute.mock.calls;
    expect(second.idempotencyKey).toBe(first.idempotencyKey);
    expect([first.fence, second.fence]).toEqual([1, 2]);
  });

  it.each(["not-applied", "applied", "abandoned"])(
    "makes a later %s for that attempt stale once the next has started",
    async (status) => {
      const { clock, run, crashIn, refund } = await crashed();
      await clock.advance(SETTLE_MS);
      await answer(run, "not-applied");
      await crashIn(refund, ORDER, "c1");
      await clock.advance(SETTLE_MS);
      await expect(answer(run, status)).rejects.toEqual(coded("stale-attempt"));
      expect((await inspect(run)).blockedBy).toEqual([attemptOf("c1", 2)]);
    },
  );
});

describe('"abandoned"', () => {
  it("unblocks the run, and neither the call nor its twin ever runs", async () => {
    const { run, call, refund } = await crashed({ repeatAfterMs: 0 });
    await answer(run, "abandoned", { reason: "The provider keeps no log." });
    expect(await call(refund, ORDER, "c1")).toEqual({ status: "abandoned", toolCallId: "c1" });
    expect(await call(refund, ORDER, "c2")).toEqual({ status: "abandoned", toolCallId: "c2" });
    expect(timesRun(refund)).toBe(1);
    expect((await call(refund, OTHER_ORDER)).status).toBe("succeeded");
  });

  it("is too early for a write that still runs", async () => {
    const world = createWorld();
    await world.crashIn(writeTool(), ORDER, "c1", { lapse: false });
    await expect(answer(world.worker().run, "abandoned")).rejects.toEqual(coded("too-early", "running"));
  });
});

describe("a late result", () => {
  it.each([
    ["resolves the doubt", () => {}],
    ["fills in an operator's bare answer", (run) => answer(run, "applied")],
    ["is recorded after the call was abandoned", (run) => answer(run, "abandoned")],
  ])("%s", async (_, meanwhile) => {
    const { clock, run, worker, held } = await timedOut();
    await meanwhile(run);
    held.end("paid");
    await clock.advance();
    expect((await inspect(worker().run)).status).toBe("READY");
    expect(await worker().call(held.tool, ORDER)).toMatchObject({ result: "paid", replayed: true });
  });

  it('that contradicts a "not-applied" blocks the run until an operator answers', async () => {
    const { clock, run, call, held } = await timedOut();
    await answer(run, "not-applied");
    await call(writeTool(), ORDER, "c1");
    held.end("paid too");
    await clock.advance();
    expect((await inspect(run)).receipts[0].attempts).toMatchObject([{ status: "disputed" }, { status: "applied" }]);
    expect((await call(writeTool(), OTHER_ORDER, "c2")).blockedBy).toEqual([attemptOf("c1")]);
    await expect(answer(run, "not-applied")).rejects.toEqual(coded("not-in-doubt"));
    await answer(run, "applied");
    expect((await call(writeTool(), OTHER_ORDER, "c2")).status).toBe("succeeded");
  });

  it("that is a NotAppliedError ends the call as failed", async () => {
    const { clock, call, held } = await timedOut();
    held.fail(new NotAppliedError("declined"));
    await clock.advance();
    expect(await call(held.tool, ORDER, "c1")).toMatchObject({ status: "failed", error: { message: "declined" } });
  });
});

describe("resolveCall refuses", () => {
  const applied = { status: "applied", actor: "on-call" };

  it.each([
    ["a call that does not exist", attemptOf("c9"), applied, "unknown-call"],
    ["an attempt that does not exist", attemptOf("c1", 2), applied, "unknown-call"],
    ["an attempt of another run", attemptOf("c1", 1, "run-2"), applied, "invalid-request"],
    ["an answer that names no attempt", { toolCallId: "c1" }, applied, "invalid-request"],
    ["an answer from nobody", attemptOf("c1"), { status: "applied" }, "invalid-request"],
    ["a misspelt status", attemptOf("c1"), { ...applied, status: "not_applied" }, "invalid-request"],
    ["a result for no effect", attemptOf("c1"), { ...applied, status: "abandoned", result: 1 }, "invalid-request"],
    ["a read", attemptOf("read"), applied, "not-in-doubt"],
  ])("%s", async (_, attempt, resolution, code) => {
    const { run, call } = await crashed();
    await call(readTool(), ORDER, "read");
    await expect(resolveCall(run, attempt, resolution)).rejects.toEqual(coded(code));
    expect((await inspect(run)).status).toBe("BLOCKED_NEEDS_GATE");
  });
});
