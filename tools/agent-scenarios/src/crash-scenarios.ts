import { expect, test } from "vitest";
import { LARGE_REFUND, newWorld } from "./world.ts";

const REWORDED = [["refund", { order: "a-1", cents: 500 }]];

/** Each fault in real processes: first with the framework alone, to show the duplicate, and then guarded. */
export function crashScenarios(driver: URL) {
  test.each([
    { guard: "none", effects: 2 },
    { guard: "by-call-id", effects: 2 },
  ])("control, guarded $guard: a kill in a write and a restart repeat it", async ({ guard, effects }) => {
    const world = await newWorld(driver, { guard });
    expect(await world.spawn({ fault: "kill-in-tool" })).toEqual({ killed: true });
    await world.spawn();
    expect(world.effects()).toHaveLength(effects);
  });

  test.each([false, true])(
    "a kill in a write halts the restart until it is reconciled (streamed: %s)",
    async (stream) => {
      const world = await newWorld(driver, { stream });
      expect(await world.spawn({ fault: "kill-in-tool" })).toEqual({ killed: true });
      expect(await world.spawn()).toMatchObject({
        halted: "blocked",
        outcome: { blockedBy: [{ runId: "ticket", attempt: 1 }] },
      });
      expect(world.inferences()).toHaveLength(1);

      expect(await world.recover()).toMatchObject({ status: "READY" });
      expect((await world.run()).text).toMatch(/^ok: .*The action succeeded, but its result is not available/);
      expect(world.effects()).toHaveLength(1);
    },
  );

  test("control: the same approval sent twice runs the write twice", async () => {
    const world = await newWorld(driver, { guard: "none", asksFirst: true, calls: [LARGE_REFUND] });
    const { state, paused } = await world.run();
    await Promise.all([world.spawn({ state, approve: paused }), world.spawn({ state, approve: paused })]);
    expect(world.effects()).toHaveLength(2);
  });

  test("the same approval sent twice, after the process that paused has exited, runs the write once", async () => {
    const world = await newWorld(driver, { calls: [LARGE_REFUND] });
    const { state, paused } = await world.spawn();
    expect(world.effects()).toEqual([]);
    await world.sign(paused[0]);
    const reports = await Promise.all([
      world.spawn({ state, approve: paused }),
      world.spawn({ state, approve: paused }),
    ]);
    expect(reports.map(({ text }) => text)).toEqual(Array(2).fill('ok: {"refunded":10001}'));
    expect(world.effects()).toHaveLength(1);
  });

  test.each([
    { guard: "none", effects: 3, halted: undefined },
    { guard: undefined, effects: 1, halted: "blocked" },
  ])("an effect and then a throw, guarded $guard, has $effects effects", async ({ guard, effects, halted }) => {
    const world = await newWorld(driver, { guard });
    expect((await world.spawn({ fault: "throw" })).halted).toBe(halted);
    expect(world.effects()).toHaveLength(effects);
  });

  test.each([
    { guard: "none", orders: ["A1", "a-1"] },
    { guard: undefined, orders: ["A1"] },
  ])(
    "a restart whose model would reword a finished write, guarded $guard, refunds $orders",
    async ({ guard, orders }) => {
      const world = await newWorld(driver, { guard });
      expect(await world.spawn({ fault: "kill-in-model" })).toEqual({ killed: true });
      expect((await world.spawn({ calls: REWORDED })).text).toBe('ok: {"refunded":500}');
      expect(world.effects().map(({ order }) => order)).toEqual(orders);
    },
  );

  test("an approval does not run a call again that was killed between its effect and its commit", async () => {
    const world = await newWorld(driver, { calls: [LARGE_REFUND] });
    const { state, paused } = await world.run();
    await world.sign(paused[0]);
    expect(await world.spawn({ state, approve: paused, fault: "kill-in-tool" })).toEqual({ killed: true });
    expect(await world.run({ state, approve: paused })).toMatchObject({ halted: "blocked" });
    expect(world.effects()).toHaveLength(1);
  });
}
