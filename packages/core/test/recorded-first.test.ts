import { describe, expect, it } from "vitest";
import { callTool, inspect, OncewardError } from "../src/index.ts";
import { forever } from "./support/journal-tap.ts";
import { ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { SECOND } from "./support/virtual-clock.ts";
import { coded, createWorld } from "./support/world.ts";

describe("a tool starts only after its record", () => {
  it.each([writeTool, readTool])("finds its seal, authorization and start in the store (%#)", async (makeTool) => {
    const world = createWorld();
    const outcome = await world.worker().call(makeTool({ execute: () => world.kinds() }), ORDER, "c1");
    expect(outcome).toEqual({
      status: "succeeded",
      result: ["OPENED", "DECISION_SEAL", "POLICY_DECISION", "START"],
      replayed: false,
      toolCallId: "c1",
    });
    expect((await world.kinds()).at(-1)).toBe("OBSERVATION");
  });

  it("waits for the store's acknowledgement", async () => {
    const { clock, worker } = createWorld();
    const { begin, tap } = worker();
    const refund = writeTool();
    tap.once("START", async (land) => (await Promise.all([land(), clock.sleep(SECOND)]))[0]);
    const outcome = begin(refund, ORDER);
    await clock.advance(SECOND - 1);
    expect(timesRun(refund)).toBe(0);
    expect((await clock.finish(outcome)).status).toBe("succeeded");
  });

  it("is told who and what it runs for", async () => {
    const refund = writeTool();
    const { call, run } = createWorld().worker().inRun("ticket-42", { tenant: "acme", principal: "support-agent" });
    await call(refund, ORDER, "c1");
    const [{ idempotencyKey }] = (await inspect(run)).receipts;
    expect(refund.execute).toHaveBeenCalledExactlyOnceWith(ORDER, {
      idempotencyKey,
      fence: 1,
      signal: expect.any(AbortSignal),
      tenant: "acme",
      runId: "ticket-42",
      toolCallId: "c1",
      principal: "support-agent",
    });
  });

  it("makes up a call id that names the call from then on", async () => {
    const { run, call } = createWorld().worker();
    const lookUp = readTool();
    const { toolCallId } = await callTool(run, lookUp, ORDER);
    expect(await call(lookUp, ORDER, toolCallId)).toMatchObject({ replayed: true, result: { refund: 1 } });
  });
});

describe("no journal, no start", () => {
  it.each([
    ["refuses connections", throwing(new Error("ECONNREFUSED")), coded("store-unavailable", "ECONNREFUSED")],
    ["never answers", forever, coded("store-unavailable", "within 5000 ms")],
    ["is full", throwing(new OncewardError("store-full", "No space left.")), coded("store-full")],
    ["is read-only", throwing(new OncewardError("store-misconfigured", "Read-only.")), coded("store-misconfigured")],
  ])("throws when the store %s, and loses nothing", async (_, fault, error) => {
    const { worker } = createWorld();
    const { call, tap } = worker();
    const refund = writeTool();
    await call(refund, ORDER, "c1");

    tap.onAppend = fault;
    await expect(call(refund, OTHER_ORDER, "c2")).rejects.toEqual(error);
    expect(timesRun(refund)).toBe(1);

    tap.onAppend = (_append, land) => land();
    expect(await call(refund, ORDER, "c1")).toMatchObject({ replayed: true, result: { refund: 1 } });
    expect(await call(refund, OTHER_ORDER, "c2")).toMatchObject({ replayed: false, result: { refund: 2 } });
  });

  it("does not repeat an append that cannot succeed", async () => {
    const { call, tap } = createWorld().worker();
    tap.onAppend = throwing(new OncewardError("store-full", "No space left."));
    await expect(call(writeTool(), ORDER)).rejects.toEqual(coded("store-full"));
    expect(tap.appends).toHaveLength(1);
  });

  it("does not start a read either", async () => {
    const { call, tap } = createWorld().worker();
    const lookUp = readTool();
    tap.down = true;
    await expect(call(lookUp, ORDER)).rejects.toEqual(coded("store-unavailable"));
    expect(timesRun(lookUp)).toBe(0);
  });
});
