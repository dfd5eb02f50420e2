import { expect, test } from "vitest";
import { EMAIL, LARGE_REFUND, newWorld } from "./world.ts";

export function approvalScenarios(driver: URL, mode: { stream: boolean }) {
  async function pausedWorld(job = {}) {
    const world = await newWorld(driver, { ...mode, calls: [LARGE_REFUND], tries: 1, ...job });
    const { state, paused } = await world.run();
    return { world, state, paused };
  }

  test("a step with an email and a refund that needs approval has one of each, however it is replayed", async () => {
    const { world, state, paused } = await pausedWorld({ calls: [LARGE_REFUND, EMAIL] });
    expect(world.effects()).toMatchObject([{ tool: "email" }]);
    await world.sign(paused[0]);
    const resumed = await world.run({ state, approve: paused });
    expect(resumed.text).toContain('ok: {"refunded":10001}');
    expect((await world.run()).text).toBe(resumed.text);
    expect(world.effects()).toMatchObject([{ tool: "email" }, { tool: "refund" }]);
    expect(world.inferences()).toHaveLength(2);
  });

  test("of three calls that await approval, only the signed one runs", async () => {
    const calls = ["A", "B", "C"].map((order) => ["refund", { order, cents: 20_000 }]);
    const { world, state, paused } = await pausedWorld({ calls });
    expect(paused).toHaveLength(3);
    const { args } = await world.sign(paused[1]);
    expect((await world.run({ state, approve: paused })).text).toBeUndefined();
    expect((await world.run()).paused.toSorted()).toEqual([paused[0], paused[2]].toSorted());
    expect(world.effects()).toMatchObject([args]);
  });

  test("the framework's approval runs nothing without a signed decision, and does not use the request up", async () => {
    const { world, state, paused } = await pausedWorld();
    expect((await world.run({ state, approve: paused })).text).toBeUndefined();
    expect(world.effects()).toEqual([]);
    await world.sign(paused[0]);
    expect((await world.run({ state, approve: paused })).text).toMatch(/^ok/);
    expect(world.effects()).toHaveLength(1);
  });

  test("an approver's denial reaches the model as an error, whatever the framework was told", async () => {
    const { world, state, paused } = await pausedWorld();
    await world.sign(paused[0], "deny");
    expect((await world.run({ state, approve: paused })).text).toMatch(/^failed: .*Denied by finance-lead/);
    expect(world.effects()).toEqual([]);
  });

  test("twenty workers that resume one approved call have one effect", async () => {
    const { world, state, paused } = await pausedWorld();
    await world.sign(paused[0]);
    const reports = await Promise.all(Array.from({ length: 20 }, () => world.run({ state, approve: paused })));
    expect(new Set(reports.map(({ text }) => text).filter(Boolean))).toEqual(new Set(['ok: {"refunded":10001}']));
    expect(world.effects()).toHaveLength(1);
  });

  test("a later turn's call_0 inherits no approval and no result from an earlier one", async () => {
    const { world, state, paused } = await pausedWorld({ callId: "call_0" });
    await world.sign(paused[0]);
    const first = await world.run({ state, approve: paused });
    const calls = [["refund", { order: "B2", cents: 20_000 }]];
    const withHistory = await world.run({ state: first.state, say: "And B2.", calls });
    const without = await world.run({ say: "And C3.", calls: [["refund", { order: "C3", cents: 20_000 }]] });
    expect(new Set([...paused, ...withHistory.paused, ...without.paused]).size).toBe(3);
    expect(await world.statuses()).toEqual(["succeeded", "awaiting-approval", "awaiting-approval"]);
    expect(withHistory.paused[0]).toMatch(/^[A-Za-z0-9]{9}$/);
  });

  test("policy, the approver and the tool all see the number that the schema made of a string", async () => {
    const { world, state, paused } = await pausedWorld({ calls: [["refund", { order: "A1", cents: "30000" }]] });
    expect((await world.sign(paused[0])).args).toEqual({ order: "A1", cents: 30_000 });
    await world.run({ state, approve: paused });
    expect(world.effects()).toMatchObject([{ cents: 30_000 }]);
  });

  test("recovery starts an approved call, and the agent then gets its result", async () => {
    const { world, state, paused } = await pausedWorld();
    await world.sign(paused[0]);
    expect((await world.recover()).outcomes).toMatchObject([{ status: "succeeded" }]);
    expect((await world.run({ state, approve: paused })).text).toBe('ok: {"refunded":10001}');
    expect(world.effects()).toHaveLength(1);
  });
}
