import { describe, expect, it } from "vitest";
import { inspectWrites, readSteps, recordSteps, requestApproval } from "../src/adapter.ts";
import { inspectCall, listPending, recover, submitApproval } from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { heldTool, ORDER, OTHER_ORDER, timesRun, writeTool } from "./support/tools.ts";
import { createWorld } from "./support/world.ts";

describe("an approved call whose caller has checks of its own", () => {
  const setUp = () => ({
    ...createWorld({ policy: ruling("require-approval") }).worker(),
    refund: writeTool({ callerChecks: true }),
  });

  it("is not started by any recovery until the caller asks for it to run", async () => {
    const { run, runtime, call, refund } = setUp();
    await submitApproval(run, sign(await requestApproval(run, refund, ORDER, { toolCallId: "c1" })));
    for (const tool of [refund, { ...refund, callerChecks: false }]) await recover(runtime, { tools: [tool] });
    expect(timesRun(refund)).toBe(0);
    expect((await inspectCall(run, "c1")).awaitsChecks).toBe(true);
    expect((await listPending(runtime)).items).toMatchObject([{ kind: "unstarted", awaitsChecks: true }]);
    expect((await call(refund, ORDER, "c1")).status).toBe("succeeded");
  });

  it("is started by recovery if they passed while it waited", async () => {
    const { run, runtime, call, refund } = setUp();
    await requestApproval(run, refund, ORDER, { toolCallId: "c1" });
    await submitApproval(run, sign((await call(refund, ORDER, "c1")).request));
    await recover(runtime, { tools: [refund] });
    expect(timesRun(refund)).toBe(1);
  });

  it("waits for its caller if it was sealed before the tool had any", async () => {
    const { run, runtime, call, refund } = setUp();
    await submitApproval(run, sign((await call(writeTool(), ORDER, "c1")).request));
    await recover(runtime, { tools: [refund] });
    expect(timesRun(refund)).toBe(0);
  });
});

it("a call that needs no approval writes nothing new for its checks", async () => {
  const { worker, kinds } = createWorld();
  await worker().call(writeTool({ callerChecks: true }), ORDER);
  expect(await kinds()).toEqual(["OPENED", "DECISION_SEAL", "POLICY_DECISION", "START", "OBSERVATION"]);
});

it("a success that the caller has seen is no twin, and one that it has not seen is", async () => {
  const { call } = createWorld().worker();
  const toggle = writeTool();
  await call(toggle, ORDER, "c1");
  await call(toggle, ORDER, "c2");
  expect((await call(toggle, ORDER, "c3", { seen: ["c2"] })).replayed).toBe(false);
  expect((await call(toggle, ORDER, "c4", { seen: ["c2"] })).duplicateOf.toolCallId).toBe("c3");
});

it("a call alongside another runtime's write starts, until that write is unknown", async () => {
  const { clock, worker } = createWorld();
  const [held, other] = [heldTool(), worker()];
  void worker().begin(held.tool, ORDER, "c1");
  await clock.advance();
  expect(await inspectWrites(other.run)).toEqual({ blockedBy: [], running: ["c1"] });
  const options = { alongside: true, waitMs: 0 };
  expect((await other.call(writeTool(), OTHER_ORDER, "c2", options)).status).toBe("succeeded");
  held.fail(new Error("reset"));
  await clock.advance();
  expect((await other.call(writeTool(), { cents: 1 }, "c3", options)).status).toBe("blocked");
});

it("steps are recorded together or not at all, and read in one request", async () => {
  const { worker } = createWorld();
  const [first, second] = [worker(), worker()];
  expect(
    await recordSteps(first.run, [
      ["a", 1],
      ["b", 2],
    ]),
  ).toBe(true);
  expect(await readSteps(first.run, ["b", "c"], { cached: true })).toEqual([2, undefined]);
  expect([first.tap.appends.length, first.tap.reads.length]).toEqual([1, 0]);
  expect(
    await recordSteps(second.run, [
      ["c", 3],
      ["b", 4],
    ]),
  ).toBe(false);
  expect(await readSteps(worker().run, ["a", "b", "c"])).toEqual([1, 2, undefined]);
});
