import { getEventListeners } from "node:events";
import { describe, expect, it } from "vitest";
import { cancelCall, inspect, NotAppliedError, resolveCall, resume, submitApproval } from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { heldTool, ORDER, OTHER_ORDER, timesRun, writeTool } from "./support/tools.ts";
import { SECOND } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld, LEASE_MS, SETTLE_MS } from "./support/world.ts";

const ON_CALL = { actor: "on-call", reason: "Wrong order." };

async function running(definition, options) {
  const world = createWorld();
  const held = heldTool(definition);
  const outcome = world.worker().begin(held.tool, ORDER, "c1", options);
  await world.clock.advance();
  return { ...world, ...world.worker(), held, outcome };
}

describe("cancelCall", () => {
  it("is final before the start, approved or not", async () => {
    const { run, call } = createWorld({ policy: ruling("require-approval") }).worker();
    const refund = writeTool();
    const early = await call(refund, ORDER, "c1");
    await submitApproval(run, sign((await call(refund, OTHER_ORDER, "c2")).request));
    for (const id of ["c1", "c2"]) expect((await cancelCall(run, id, ON_CALL)).status).toBe("cancelled");
    await expect(submitApproval(run, sign(early.request))).rejects.toEqual(coded("approval-rejected", "cancelled"));
    await resume(run, { tools: [refund] });
    expect(await call(refund, OTHER_ORDER, "c2")).toMatchObject({
      status: "cancelled",
      reason: "Cancelled by on-call: Wrong order.",
    });
    expect(timesRun(refund)).toBe(0);
  });

  it("after the start aborts the signal in another worker, and proves nothing", async () => {
    const { clock, run, held, outcome } = await running();
    expect((await cancelCall(run, "c1", ON_CALL)).status).toBe("running");
    await clock.advance(LEASE_MS / 3);
    expect(held.signal().aborted).toBe(true);
    expect(await clock.finish(outcome)).toMatchObject({ status: "blocked", blockedBy: [attemptOf("c1")] });
  });

  it("that the owner sees between its start and its tool keeps the tool from being invoked", async () => {
    const { worker } = createWorld();
    const { call, tap } = worker();
    const refund = writeTool();
    tap.once("START", (land) =>
      land()
        .then(() => cancelCall(worker().run, "c1", ON_CALL))
        .then(land),
    );
    expect((await call(refund, ORDER, "c1")).status).toBe("cancelled");
    expect(timesRun(refund)).toBe(0);
  });

  it("does not undo an effect that happens all the same", async () => {
    const { clock, run, call, held, outcome } = await running();
    await cancelCall(run, "c1", ON_CALL);
    held.end("paid");
    expect((await clock.finish(outcome)).result).toBe("paid");
    expect((await cancelCall(run, "c1", ON_CALL)).status).toBe("succeeded");
    expect(await call(held.tool, ORDER, "c2")).toMatchObject({ result: "paid", replayed: true });
  });

  it("ends as cancelled when the tool answers the signal by proving that it did nothing", async () => {
    const { clock, run, held, outcome } = await running();
    held.signal().addEventListener("abort", () => held.fail(new NotAppliedError()));
    await cancelCall(run, "c1", ON_CALL);
    expect((await clock.finish(outcome)).status).toBe("cancelled");
  });

  it("forbids another start once the doubt is cleared", async () => {
    const { clock, crashIn, worker } = createWorld();
    const { run, call } = worker();
    await crashIn(writeTool(), ORDER, "c1");
    await cancelCall(run, "c1", ON_CALL);
    await clock.advance(SETTLE_MS);
    await resolveCall(run, attemptOf("c1"), { status: "not-applied", actor: "on-call" });
    expect((await call(writeTool(), ORDER, "c1")).status).toBe("cancelled");
  });

  it("needs a call and an actor", async () => {
    const { run } = await running();
    await expect(cancelCall(run, "c9", ON_CALL)).rejects.toEqual(coded("unknown-call"));
    await expect(cancelCall(run, "c1", {})).rejects.toEqual(coded("invalid-request", "actor"));
  });
});

describe("the caller's signal", () => {
  it.each(["policy decides", "the start is written"])("cancels a write with no effect while %s", async (moment) => {
    const caller = new AbortController();
    const abortAt = (now) => now === moment && caller.abort();
    const { call, tap, run } = createWorld({ policy: ruling(() => abortAt("policy decides") || "allow") }).worker();
    tap.once("START", (land) => abortAt("the start is written") || land());
    const refund = writeTool();
    expect((await call(refund, ORDER, "c1", { signal: caller.signal })).status).toBe("cancelled");
    expect([timesRun(refund), (await inspect(run)).status]).toEqual([0, "READY"]);
  });

  it.each([
    ["cancels a write that waits its turn", OTHER_ORDER, "cancelled"],
    ["ends only the wait of a caller that joined a twin", ORDER, "in-progress"],
  ])("%s", async (_, args, status) => {
    const { clock, begin, held } = await running();
    const caller = new AbortController();
    const waiting = begin(writeTool(), args, "c2", { signal: caller.signal });
    await clock.advance(SECOND);
    caller.abort();
    expect((await waiting).status).toBe(status);
    await clock.advance(LEASE_MS);
    expect(held.signal().aborted).toBe(false);
  });

  it("of a caller that only joined a twin does not cancel it before its start", async () => {
    const { call, run } = createWorld({ policy: ruling("require-approval") }).worker();
    await call(writeTool(), ORDER, "c1");
    await call(writeTool(), ORDER, "c2", { signal: AbortSignal.abort() });
    expect((await inspect(run)).status).toBe("AWAITING_APPROVAL");
  });

  it("cancels a running read", async () => {
    const caller = new AbortController();
    const { clock, held, outcome } = await running({ effect: "READ_ONLY" }, { signal: caller.signal });
    caller.abort();
    expect(held.signal().aborted).toBe(true);
    expect((await clock.finish(outcome)).status).toBe("cancelled");
  });

  it("does not hide a finished call, and keeps no listener", async () => {
    const { call } = createWorld().worker();
    const caller = new AbortController();
    const refund = writeTool({ concurrency: { resource: () => "ledger", mode: "shared" } });
    await call(refund, ORDER, "c1", { signal: caller.signal });
    expect(getEventListeners(caller.signal, "abort")).toEqual([]);
    caller.abort();
    expect((await call(refund, ORDER, "c1", { signal: caller.signal })).result).toEqual({ refund: 1 });
  });
});
