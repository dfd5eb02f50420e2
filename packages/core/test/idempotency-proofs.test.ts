import { describe, expect, it, vi } from "vitest";
import {
  cancelCall,
  execTool,
  inspect,
  NotAppliedError,
  resolveCall,
  resume,
  sealDecision,
  submitApproval,
} from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { dayAhead, HOUR, MINUTE } from "./support/virtual-clock.ts";
import { attemptOf, createWorld, LEASE_MS, SETTLE_MS } from "./support/world.ts";

const PROOF = { format: "onceward.idempotency-proof/1", tool: "refund", toolVersion: "1", keyWindowMs: HOUR };
const BLOCKED = { status: "blocked", blockedBy: [attemptOf("c1")] };

const idempotent = (definition) => writeTool({ effect: "IDEMPOTENT_WRITE", timeoutMs: MINUTE, ...definition });

async function crashed(refund = idempotent(), idempotencyProofs = [PROOF]) {
  const world = createWorld({ idempotencyProofs });
  await world.crashIn(refund, ORDER, "c1");
  return { ...world, ...world.worker(), refund };
}

describe("an interrupted write is not retried", () => {
  it.each([
    ["on its label alone", {}, []],
    ["on a proof for another tool", {}, [{ ...PROOF, tool: "email" }]],
    ["on a proof for another version", { version: "2" }, [PROOF]],
    ["on a proof, if it is not labelled idempotent", { effect: "NON_IDEMPOTENT_WRITE" }, [PROOF]],
  ])("%s", async (_, definition, proofs) => {
    const { clock, run, call, refund } = await crashed(idempotent(definition), proofs);
    expect(await call(refund, ORDER, "c1")).toMatchObject(BLOCKED);
    await clock.finish(resume(run, { tools: [refund] }));
    expect(timesRun(refund)).toBe(1);
  });

  it("if its start was dated ahead, so that the provider may have forgotten its key", async () => {
    const { clock, worker } = createWorld({ idempotencyProofs: [PROOF] });
    const ahead = worker({ environment: dayAhead(clock) });
    void ahead.begin(idempotent({ execute: throwing(new Error("socket hang up")) }), ORDER, "c1");
    await clock.advance(2 * HOUR);
    expect(await worker().call(idempotent(), ORDER, "c1")).toMatchObject(BLOCKED);
  });

  it.each([{ version: "0" }, { effect: "NON_IDEMPOTENT_WRITE" }])("if the attempt was made with %j", async (older) => {
    const { call } = await crashed(idempotent(older));
    expect(await call(idempotent(), ORDER, "c1")).toMatchObject(BLOCKED);
  });
});

describe("under a proof", () => {
  it("the call is retried with the same key, which settles the first attempt too", async () => {
    const { run, call, refund } = await crashed();
    expect(await call(refund, OTHER_ORDER, "c2")).toMatchObject(BLOCKED);
    expect(await call(refund, ORDER, "c1")).toMatchObject({ status: "succeeded", replayed: false });
    const [[, first], [, second]] = refund.execute.mock.calls;
    expect(second).toMatchObject({ idempotencyKey: first.idempotencyKey, fence: 2 });
    expect((await inspect(run)).status).toBe("READY");
  });

  it.each([
    ["retries a function that gets its context", [], 3],
    ["does not retry one that cannot see its key", [ORDER], 1],
  ])("execTool %s", async (_, args, runs) => {
    const { clock, worker } = createWorld({ idempotencyProofs: [PROOF] });
    const { run } = worker();
    const refund = vi.fn(throwing(new Error("socket hang up")));
    const seal = await sealDecision(run, { tool: "refund", args: ORDER }, "IDEMPOTENT_WRITE");
    await expect(clock.finish(execTool(run, seal, refund, ...args))).rejects.toThrow("socket hang up");
    expect(refund).toHaveBeenCalledTimes(runs);
  });

  it("resume retries it", async () => {
    const { clock, run, refund } = await crashed();
    expect(await clock.finish(resume(run, { tools: [refund] }))).toMatchObject({
      status: "READY",
      outcomes: [{ status: "succeeded" }],
    });
  });

  it.each([
    [0, "succeeded"],
    [1, "blocked"],
  ])("a retry that could end %i ms past the key window is %s", async (lateMs, status) => {
    const { clock, call, refund } = await crashed();
    const lastStart = HOUR - refund.timeoutMs - LEASE_MS - SETTLE_MS;
    await clock.advance(lastStart - LEASE_MS + lateMs);
    expect((await call(refund, ORDER, "c1")).status).toBe(status);
  });

  it("the window counts from the first start", async () => {
    const { clock, crashIn, call, refund } = await crashed();
    await clock.advance(50 * MINUTE);
    await crashIn(refund, ORDER, "c1");
    await clock.advance(10 * MINUTE);
    expect((await call(refund, ORDER, "c1")).status).toBe("blocked");
    expect(timesRun(refund)).toBe(2);
  });

  it("attempts stop at three, whoever asks", async () => {
    const { worker } = createWorld({ idempotencyProofs: [PROOF] });
    const refund = idempotent({ execute: throwing(new Error("socket hang up")) });
    expect((await worker().call(refund, ORDER, "c1")).blockedBy).toEqual(
      [3, 2, 1].map((attempt) => attemptOf("c1", attempt)),
    );
    expect((await worker().call(refund, ORDER, "c2")).status).toBe("blocked");
    expect(timesRun(refund)).toBe(3);
  });

  it.each([
    ["denied", ({ worker }) => worker({ policy: ruling("deny") }).call(idempotent(), ORDER, "c1")],
    [
      "cancelled",
      ({ run, call }) => cancelCall(run, "c1", { actor: "on-call" }).then(() => call(idempotent(), ORDER, "c1")),
    ],
    ["not applied", ({ call }) => call(idempotent({ execute: throwing(new NotAppliedError()) }), ORDER, "c1")],
  ])("a retry that is %s leaves the first attempt unknown, and open to an answer", async (_, retry) => {
    const scene = await crashed();
    expect(await retry(scene)).toMatchObject(BLOCKED);
    expect(await scene.call(idempotent(), ORDER, "c2")).toMatchObject(BLOCKED);
    expect((await resolveCall(scene.run, attemptOf("c1"), { status: "applied", actor: "on-call" })).status).toBe(
      "succeeded",
    );
  });

  it('"applied" for a retry that was cleared settles the first attempt too', async () => {
    const { run, call } = await crashed();
    await call(idempotent({ execute: throwing(new NotAppliedError()) }), ORDER, "c1");
    const { attempts } = await resolveCall(run, attemptOf("c1", 3), { status: "applied", actor: "on-call" });
    expect(attempts.map(({ status }) => status)).toEqual(["superseded", "not-applied", "applied"]);
    expect((await inspect(run)).status).toBe("READY");
  });

  it("a retry that cannot get its gate reports the doubt, and not a mere wait", async () => {
    const { worker } = await crashed();
    const { call } = worker({ gate: { acquire: throwing(new Error("down")) } });
    const gated = idempotent({ concurrency: { resource: () => "ledger", mode: "exclusive" } });
    expect(await call(gated, ORDER, "c1")).toMatchObject(BLOCKED);
  });

  it("no retry starts once the approval has expired", async () => {
    const policy = ruling({ decision: "require-approval", expiresInMs: LEASE_MS });
    const { worker, crashIn } = createWorld({ policy, idempotencyProofs: [PROOF] });
    const { call, run } = worker();
    await submitApproval(run, sign((await call(idempotent(), ORDER, "c1")).request));
    await crashIn(idempotent(), ORDER, "c1");
    expect(await call(idempotent(), ORDER, "c1")).toMatchObject(BLOCKED);
    expect((await inspect(run)).receipts[0].attempts).toHaveLength(1);
  });

  it("one lookup that finds nothing clears every settled attempt", async () => {
    const { clock, worker, crashIn, refund } = await crashed(
      idempotent({ reconcile: () => ({ status: "not-applied" }) }),
    );
    await crashIn(refund, ORDER, "c1");
    await clock.advance(SETTLE_MS);
    const { receipts } = await resume(worker({ idempotencyProofs: [] }).run, { tools: [refund] });
    expect(receipts[0].attempts.map(({ status }) => status)).toEqual(["not-applied", "not-applied", "applied"]);
  });

  it("clearing the latest attempt does not clear the one before", async () => {
    const { clock, crashIn, worker, run, refund } = await crashed();
    await crashIn(refund, ORDER, "c1");
    await clock.advance(SETTLE_MS);
    await resolveCall(run, attemptOf("c1", 2), { status: "not-applied", actor: "on-call" });
    expect(await worker({ idempotencyProofs: [] }).call(refund, ORDER, "c1")).toMatchObject(BLOCKED);
  });
});
