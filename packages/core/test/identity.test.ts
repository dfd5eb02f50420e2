import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { cancelCall, inspect, NotAppliedError, submitApproval } from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const FIRST = { runId: "run-1", toolCallId: "c1" };

describe("a known call id", () => {
  it("replays its result in any worker, whatever policy now says", async () => {
    const { worker } = createWorld();
    const refund = writeTool();
    await worker().call(refund, ORDER, "c1");
    expect(await worker({ policy: ruling("deny") }).call(refund, ORDER, "c1")).toEqual({
      status: "succeeded",
      result: { refund: 1 },
      replayed: true,
      toolCallId: "c1",
    });
  });

  it("joins its read while that runs in the same runtime", async () => {
    const { clock, worker } = createWorld();
    const { begin } = worker();
    const lookUp = readTool({ execute: () => clock.sleep(MINUTE / 10) });
    await clock.finish(Promise.all([begin(lookUp, ORDER, "c1"), begin(lookUp, ORDER, "c1")]));
    expect(timesRun(lookUp)).toBe(1);
  });

  it("is a conflict with other arguments or another tool", async () => {
    const { worker } = createWorld();
    const [refund, email] = [writeTool(), writeTool({ name: "email" })];
    await worker().call(refund, ORDER, "c1");
    expect((await worker().call(refund, OTHER_ORDER, "c1")).status).toBe("conflict");
    expect((await worker().call(email, ORDER, "c1")).status).toBe("conflict");
    expect([timesRun(refund), timesRun(email)]).toEqual([1, 0]);
  });

  it("cannot escape a doubt by coming back as a read", async () => {
    const world = createWorld();
    await world.crashIn(writeTool(), ORDER, "c1");
    const relabelled = writeTool({ effect: "READ_ONLY" });
    expect((await world.worker().call(relabelled, ORDER, "c1")).status).toBe("conflict");
    expect(timesRun(relabelled)).toBe(0);
  });

  it("gives a later turn's call_0 neither the approval nor the result of the first", async () => {
    const { call, run } = createWorld({ policy: ruling("require-approval") }).worker();
    const refund = writeTool();
    await submitApproval(run, sign((await call(refund, ORDER, "call_0")).request));
    expect((await call(refund, OTHER_ORDER, "call_0")).status).toBe("conflict");
    await call(refund, ORDER, "call_0");
    expect((await call(refund, OTHER_ORDER, "call_0")).status).toBe("conflict");
    expect(refund.execute.mock.calls.map(([args]) => args)).toEqual([ORDER]);
  });

  it("means nothing in another run or tenant, however their names are cut", async () => {
    const { inRun } = createWorld().worker();
    const refund = writeTool();
    for (const [tenant, runId] of [
      ["a", "b/c"],
      ["a/b", "c"],
      ["a", "b%2Fc"],
      ["a", "b\nc"],
      ["b", "b/c"],
    ]) {
      expect((await inRun(runId, { tenant }).call(refund, ORDER, "c1")).replayed).toBe(false);
    }
  });
});

describe("a twin", () => {
  it("that succeeded is replayed, whatever the order of the keys", async () => {
    const { worker } = createWorld();
    const refund = writeTool();
    await worker().call(refund, ORDER, "c1");
    expect(await worker().call(refund, { cents: 500, orderId: "A1" }, "c2")).toEqual({
      status: "succeeded",
      result: { refund: 1 },
      replayed: true,
      duplicateOf: FIRST,
      toolCallId: "c2",
    });
    expect((await inspect(worker().run)).receipts).toMatchObject([{ toolCallId: "c1", duplicates: ["c2"] }]);
  });

  it("that is running is joined, from this worker or another", async () => {
    const { clock, worker } = createWorld();
    const held = heldTool({ repeatAfterMs: 0 });
    const { begin } = worker();
    const first = begin(held.tool, ORDER, "c1");
    await clock.advance();
    const joiners = [begin(held.tool, ORDER, "c2"), worker().begin(held.tool, ORDER, "c3")];
    await clock.advance(1_000);
    held.end("paid");
    const joined = { result: "paid", replayed: true, duplicateOf: FIRST };
    expect(await clock.finish(Promise.all([first, ...joiners]))).toMatchObject([{ replayed: false }, joined, joined]);
  });

  it("sent in the same instant runs once", async () => {
    const { clock, worker } = createWorld();
    const refund = writeTool();
    const calls = [worker(), worker(), worker()].flatMap(({ begin }) => [begin(refund, ORDER), begin(refund, ORDER)]);
    const outcomes = await clock.finish(Promise.all(calls));
    expect(outcomes.map(({ result }) => result)).toEqual(Array(6).fill({ refund: 1 }));
    expect(outcomes.filter(({ replayed }) => !replayed)).toHaveLength(1);
  });

  it("that awaits approval shares its request", async () => {
    const { call, run } = createWorld({ policy: ruling("require-approval") }).worker();
    const refund = writeTool();
    const { request } = await call(refund, ORDER, "c1");
    expect(await call(refund, ORDER, "c2")).toEqual({ status: "awaiting-approval", request, toolCallId: "c2" });
    await submitApproval(run, sign(request));
    expect((await call(refund, ORDER, "c2")).result).toEqual({ refund: 1 });
    expect((await call(refund, ORDER, "c1")).result).toEqual({ refund: 1 });
  });

  it.each([
    ["failed", (worker) => worker().call(writeTool({ execute: throwing(new NotAppliedError()) }), ORDER, "c1")],
    ["denied", (worker) => worker({ policy: ruling("deny") }).call(writeTool(), ORDER, "c1")],
    ["cancelled", (worker) => worker().call(writeTool(), ORDER, "c1", { signal: AbortSignal.abort() })],
  ])("that was %s does not count, and stays so", async (status, endWithNoEffect) => {
    const { worker } = createWorld();
    await endWithNoEffect(worker);
    expect(await worker().call(writeTool(), ORDER, "c2")).toMatchObject({ status: "succeeded", replayed: false });
    expect((await worker().call(writeTool(), ORDER, "c1")).status).toBe(status);
  });

  it("keeps an id that joined it, even once it has ended with no effect", async () => {
    const { worker } = createWorld();
    const { call, run } = worker({ policy: ruling("require-approval") });
    await call(writeTool(), ORDER, "c1");
    await call(writeTool(), ORDER, "c2");
    await cancelCall(run, "c1", { actor: "on-call" });
    expect((await worker().call(writeTool(), ORDER, "c2")).status).toBe("cancelled");
    expect((await worker().call(writeTool(), OTHER_ORDER, "c2")).status).toBe("conflict");
  });

  it("that succeeded comes before a repeat that has yet to start", async () => {
    const { worker } = createWorld();
    await worker().call(writeTool(), ORDER, "c1");
    await worker({ policy: ruling("require-approval") }).call(writeTool(), ORDER, "c2", { repeat: true });
    expect(await worker().call(writeTool(), ORDER, "c3")).toMatchObject({ replayed: true, duplicateOf: FIRST });
  });

  it("stops counting repeatAfterMs after its latest success", async () => {
    const { clock, worker } = createWorld();
    const { call } = worker();
    const refund = writeTool({ repeatAfterMs: MINUTE });
    await call(refund, ORDER, "c1");
    await clock.advance(MINUTE - 1);
    expect((await call(refund, ORDER, "c2")).result).toEqual({ refund: 1 });
    await clock.advance(2);
    expect((await call(refund, ORDER, "c3")).result).toEqual({ refund: 2 });
    expect((await call(refund, ORDER, "c4")).result).toEqual({ refund: 2 });
    expect((await call(refund, ORDER, "c2")).result).toEqual({ refund: 1 });
  });

  it("counts for good by default, and not at all with repeatAfterMs 0 or for a read", async () => {
    const { clock, worker } = createWorld();
    const { call } = worker();
    const tools = [writeTool(), writeTool({ name: "set_flag", repeatAfterMs: 0 }), readTool()];
    for (const tool of [...tools, ...tools]) await call(tool, ORDER);
    await clock.advance(100_000 * HOUR);
    for (const tool of tools) await call(tool, ORDER);
    expect(tools.map(timesRun)).toEqual([1, 3, 3]);
  });

  it("is passed over by repeat, once for each id", async () => {
    const { call } = createWorld().worker();
    const refund = writeTool();
    await call(refund, ORDER, "c1");
    expect(await call(refund, ORDER, "c2", { repeat: true })).toMatchObject({ result: { refund: 2 }, replayed: false });
    expect(await call(refund, ORDER, "c2", { repeat: true })).toMatchObject({ result: { refund: 2 }, replayed: true });
    await expect(call(refund, ORDER, undefined, { repeat: true })).rejects.toEqual(
      coded("invalid-request", "toolCallId"),
    );
  });
});

describe("another principal", () => {
  async function paidByAgent(rule) {
    const world = createWorld();
    const refund = writeTool();
    await world
      .worker()
      .inRun("run-1", { principal: "agent" })
      .call(refund, ORDER, "c1", { facts: { admin: true } });
    return { refund, ...world.worker({ policy: ruling(rule) }).inRun("run-1", { principal: "guest" }) };
  }

  it.each(["c1", "c2"])("sees no result under %s when policy denies it or cannot be asked", async (toolCallId) => {
    for (const [rule, retryable] of [
      ["deny", false],
      [throwing(new Error("down")), true],
    ]) {
      const { call, refund, run } = await paidByAgent(rule);
      expect(await call(refund, ORDER, toolCallId)).toEqual({
        status: "denied",
        reason: expect.any(String),
        retryable,
        toolCallId,
      });
      expect((await inspect(run)).receipts).toMatchObject([{ status: "succeeded", duplicates: [] }]);
    }
  });

  it.each(["allow", "require-approval"])("replays on %s, judged as itself, and changes no digest", async (answer) => {
    const rule = vi.fn(() => answer);
    const { call, refund, run } = await paidByAgent(rule);
    const [{ actionDigest }] = (await inspect(run)).receipts;
    expect(await call(refund, ORDER, "c2")).toMatchObject({ result: { refund: 1 }, duplicateOf: FIRST });
    expect(rule).toHaveBeenLastCalledWith(expect.objectContaining({ principal: "guest", facts: {} }));
    expect((await inspect(run)).receipts).toMatchObject([{ actionDigest, principal: "agent" }]);
  });

  it("cannot lend its facts to the call that it joins", async () => {
    const policy = ruling(({ facts }) => (facts.trusted ? "allow" : "require-approval"));
    const { inRun } = createWorld({ policy }).worker();
    await inRun("run-1", { principal: "agent" }).call(writeTool(), ORDER, "c1");
    const joined = await inRun("run-1", { principal: "guest" }).call(writeTool(), ORDER, "c2", {
      facts: { trusted: true },
    });
    expect(joined).toMatchObject({ status: "awaiting-approval", request: { principal: "agent" } });
  });

  it("cannot end a waiting call by being denied", async () => {
    const policy = ruling(({ principal }) => (principal === "agent" ? "require-approval" : "deny"));
    const { inRun, run } = createWorld({ policy }).worker();
    await inRun("run-1", { principal: "agent" }).call(writeTool(), ORDER, "c1");
    expect((await inRun("run-1", { principal: "guest" }).call(writeTool(), ORDER, "c1")).status).toBe("denied");
    expect((await inspect(run)).status).toBe("AWAITING_APPROVAL");
  });
});

describe("a new edition of a tool", () => {
  const fields = { orderId: z.string(), cents: z.number() };

  it.each([
    ["version", { version: "2" }],
    ["schema default", { input: z.object({ ...fields, currency: z.string().default("EUR") }) }],
    ["schema that refuses the old arguments", { input: z.object({ ...fields, cents: z.number().max(1) }) }],
  ])("with another %s does not make a finished call look new", async (_, change) => {
    const { worker } = createWorld();
    await worker().call(writeTool({ input: z.object(fields) }), ORDER, "c1");
    for (const toolCallId of ["c1", "c2"]) {
      expect(await worker().call(writeTool(change), ORDER, toolCallId)).toMatchObject({ replayed: true });
    }
  });

  it("does not lift a doubt", async () => {
    const world = createWorld();
    await world.crashIn(writeTool(), ORDER, "c1");
    expect((await world.worker().call(writeTool({ version: "2" }), ORDER, "c1")).blockedBy).toEqual([attemptOf("c1")]);
  });

  it.each([{ version: "2" }, { effect: "IDEMPOTENT_WRITE" }])("with %j is approved afresh", async (change) => {
    const { call, run } = createWorld({ policy: ruling("require-approval") }).worker();
    const old = (await call(writeTool(), ORDER, "c1")).request;
    await submitApproval(run, sign(old));
    const changed = writeTool(change);
    const { status, request } = await call(changed, ORDER, "c1");
    expect(status).toBe("awaiting-approval");
    await expect(submitApproval(run, sign(old))).rejects.toEqual(coded("approval-rejected", "another action"));
    await submitApproval(run, sign(request));
    expect((await call(changed, ORDER, "c1")).result).toEqual({ refund: 1 });
  });
});

it("salts each call's digest, so that it reveals no argument", async () => {
  const { inRun } = createWorld().worker();
  const receipts = [];
  for (const { call, run } of [inRun("run-1"), inRun("run-2")]) {
    await call(writeTool(), ORDER, "c1");
    receipts.push(...(await inspect(run)).receipts);
  }
  expect(receipts[0].seal).toBe(receipts[1].seal);
  expect(receipts[0].actionDigest).not.toBe(receipts[1].actionDigest);
  expect(receipts[0].idempotencyKey).not.toBe(receipts[1].idempotencyKey);
});
