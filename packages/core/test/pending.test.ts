import { describe, expect, it } from "vitest";
import {
  cancelCall,
  listPending,
  listRuns,
  policy,
  pruneRuns,
  recover,
  resolveCall,
  submitApproval,
} from "../src/index.ts";
import { sign } from "./support/approvers.ts";
import { ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { dayAhead, HOUR, MINUTE } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const asksApproval = policy("p", "1.0.0", () => ({
  decision: "require-approval",
  reason: "Large",
  approvers: ["finance-lead"],
}));
const pending = async ({ runtime }, options) => (await listPending(runtime, options)).items;
const ON_CALL = { actor: "on-call" };

describe("listPending", () => {
  it("gives each item's reason and next step, oldest first, from one read of each run", async () => {
    const { clock, worker } = createWorld();
    const asking = worker({ policy: asksApproval });
    for (const cents of [1, 2, 3]) await asking.call(writeTool(), { cents }, `a${cents}`);
    await clock.advance(MINUTE);
    await worker()
      .inRun("run-0")
      .call(writeTool({ execute: throwing(new Error("socket hang up")) }), ORDER, "c1");
    const operator = worker();
    const items = await pending(operator);
    expect(items.map(({ kind }) => kind)).toEqual(["approval", "approval", "approval", "unknown"]);
    expect(items[0]).toMatchObject({
      toolCallId: "a1",
      preview: '{"cents":1}',
      detail: "Large",
      approvers: ["finance-lead"],
    });
    expect(items[3]).toMatchObject({
      runId: "run-0",
      attempt: 1,
      detail: "socket hang up",
      nextStep: expect.stringContaining("resolve"),
    });
    expect([operator.tap.reads.length, operator.tap.appends]).toEqual([2, []]);
    expect(await pending(operator, { runId: "run-0" })).toHaveLength(1);
  });

  it("keeps a call that was cleared after its third attempt, and so does pruning", async () => {
    const { clock, worker } = createWorld();
    const agent = worker();
    const refund = writeTool({ execute: throwing(new Error("503")), reconcile: () => ({ status: "not-applied" }) });
    await agent.call(refund, ORDER, "c1");
    for (let sweep = 0; sweep < 5; sweep++) {
      await clock.advance(HOUR);
      await clock.finish(recover(agent.runtime, { tools: [refund] }));
    }
    expect(timesRun(refund)).toBe(3);
    expect((await pruneRuns(agent.runtime, { olderThanMs: HOUR })).pruned).toBe(0);
    expect(await pending(worker())).toMatchObject([{ kind: "out-of-attempts", toolCallId: "c1" }]);
    await cancelCall(agent.run, "c1", ON_CALL);
    expect(await pending(worker())).toEqual([]);
  });

  describe("keeps an approved request that expired", () => {
    async function expired() {
      const world = createWorld({ policy: asksApproval });
      const agent = world.worker();
      await submitApproval(agent.run, sign((await agent.call(writeTool(), ORDER, "c1")).request));
      await world.clock.advance(24 * HOUR);
      const item = { kind: "expired", approvedBy: "finance-lead" };
      expect(await pending(agent)).toMatchObject([item]);
      await recover(agent.runtime, { tools: [] });
      expect(await pending(world.worker())).toMatchObject([item]);
      return { ...world, agent };
    }

    it("until an operator dismisses it", async () => {
      const { agent } = await expired();
      expect((await cancelCall(agent.run, "c1", ON_CALL)).status).toBe("denied");
      expect((await listRuns(agent.runtime, { open: true })).runs).toEqual([]);
    });

    it("until the agent asks again", async () => {
      const { agent } = await expired();
      await agent.call(writeTool(), ORDER, "c2");
      expect(await pending(agent)).toMatchObject([{ kind: "approval", toolCallId: "c2" }]);
    });

    it("until its run is pruned", async () => {
      const { clock, agent } = await expired();
      await clock.advance(HOUR);
      expect((await pruneRuns(agent.runtime, { olderThanMs: HOUR })).pruned).toBe(1);
      expect((await listRuns(agent.runtime, { open: true })).runs).toEqual([]);
    });
  });

  it("shows a call that another run's key holds up", async () => {
    const { worker, crashIn } = createWorld();
    const refund = writeTool({ key: ({ orderId }) => orderId });
    await crashIn(refund, ORDER, "c1");
    const rival = worker().inRun("run-2");
    await rival.call(refund, ORDER, "c2");
    const held = { kind: "key-held", toolCallId: "c2", holder: { runId: "run-1", toolCallId: "c1" } };
    expect(await pending(rival, { runId: "run-2" })).toMatchObject([{ ...held, blockedBy: [attemptOf("c1")] }]);
    await resolveCall(worker().run, attemptOf("c1"), { status: "applied", ...ON_CALL });
    expect(await pending(rival)).toMatchObject([{ ...held, blockedBy: [] }]);
    await rival.call(refund, ORDER, "c2");
    expect(await pending(rival)).toEqual([]);
  });

  it("shows a call whose worker's clock was a day ahead, which an operator can clear", async () => {
    const { clock, worker } = createWorld();
    const environment = dayAhead(clock);
    void worker({ environment }).begin(writeTool({ execute: () => new Promise(() => {}) }), ORDER, "c1");
    await clock.advance();
    const operator = worker();
    expect(await pending(operator)).toMatchObject([{ kind: "clock-ahead", attempt: 1 }]);
    const answer = (status) => resolveCall(operator.run, attemptOf("c1"), { status, ...ON_CALL });
    await expect(answer("not-applied")).rejects.toEqual(coded("too-early"));
    await answer("abandoned");
    expect((await operator.call(writeTool(), OTHER_ORDER)).status).toBe("succeeded");
  });

  it("names the attempt that takes the answer, if that worker had started two", async () => {
    const proof = { format: "onceward.idempotency-proof/1", tool: "refund", toolVersion: "1", keyWindowMs: HOUR };
    const { clock, worker } = createWorld({ idempotencyProofs: [proof] });
    const refund = (execute) => writeTool({ effect: "IDEMPOTENT_WRITE", execute });
    void worker({ environment: dayAhead(clock) }).begin(
      refund(() => new Promise(() => {})),
      ORDER,
      "c1",
    );
    await clock.advance(MINUTE);
    void worker({ environment: dayAhead(clock) }).begin(refund(throwing(new Error("socket hang up"))), ORDER, "c1");
    await clock.advance();
    const operator = worker();
    expect(await pending(operator)).toMatchObject([{ kind: "clock-ahead", attempt: 2 }]);
    await resolveCall(operator.run, attemptOf("c1", 2), { status: "applied", ...ON_CALL });
    expect(await pending(operator)).toEqual([]);
  });

  it("shows a read's request, though such a worker had started that read", async () => {
    const { clock, worker } = createWorld();
    const environment = dayAhead(clock);
    const lookUp = readTool({ execute: () => new Promise(() => {}) });
    void worker({ environment }).begin(lookUp, ORDER, "c1");
    await clock.advance();
    const strict = worker({ policy: policy("strict", "1.0.0", () => "require-approval") });
    await strict.call(lookUp, ORDER, "c1");
    expect(await pending(strict)).toMatchObject([{ kind: "approval" }]);
  });

  it("shows such a worker's retry after the first attempt's result has come", async () => {
    const { clock, worker } = createWorld();
    const operator = worker();
    let finish = () => {};
    void worker().begin(writeTool({ execute: () => new Promise((resolve) => (finish = resolve)) }), ORDER, "c1");
    await clock.advance();
    const ahead = worker({
      environment: dayAhead(clock),
    });
    await resolveCall(ahead.run, attemptOf("c1"), { status: "not-applied", ...ON_CALL });
    void ahead.begin(writeTool({ execute: () => new Promise(() => {}) }), ORDER, "c1");
    await clock.advance();
    finish("paid");
    await clock.advance();

    expect(await pending(operator)).toMatchObject([{ kind: "clock-ahead", attempt: 2 }]);
    await resolveCall(operator.run, attemptOf("c1", 2), { status: "applied", ...ON_CALL });
    expect(await pending(operator)).toMatchObject([{ kind: "unknown", attempt: 1, disputed: true }]);
    await resolveCall(operator.run, attemptOf("c1"), { status: "applied", ...ON_CALL });
    expect((await operator.call(writeTool(), OTHER_ORDER)).status).toBe("succeeded");
  });
});

it('"applied" for an attempt whose retry has succeeded is recorded as a duplicate', async () => {
  const { clock, worker, crashIn } = createWorld();
  const refund = writeTool();
  const { run, call } = worker();
  await crashIn(refund, ORDER, "c1");
  await clock.advance(MINUTE);
  await resolveCall(run, attemptOf("c1"), { status: "not-applied", ...ON_CALL });
  await call(refund, ORDER, "c1");
  const found = () => resolveCall(run, attemptOf("c1"), { status: "applied", ...ON_CALL });
  expect(await found()).toMatchObject({ appliedTwice: true, attempts: [{ status: "applied" }, { status: "applied" }] });
  expect((await found()).appliedTwice).toBe(true);
  expect((await call(refund, ORDER, "c1")).result).toEqual({ refund: 2 });
});

it.each([
  ["9", "10", false],
  ["blue", "green", true],
])("recovery with version %s of a tool leaves a call of version %s alone", async (old, current, wasSealedAsOld) => {
  const { worker } = createWorld({ policy: asksApproval });
  const { run, call, runtime } = worker();
  const [before, after] = [writeTool({ version: old }), writeTool({ version: current })];
  if (wasSealedAsOld) await call(before, ORDER, "c1");
  await submitApproval(run, sign((await call(after, ORDER, "c1")).request));
  await recover(worker().runtime, { tools: [before] });
  expect((await recover(runtime, { tools: [after] })).runs[0].outcomes).toMatchObject([{ status: "succeeded" }]);
  expect([timesRun(before), timesRun(after)]).toEqual([0, 1]);
});
