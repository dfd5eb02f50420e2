import { describe, expect, it } from "vitest";
import {
  cancelCall,
  inspectBudget,
  listRuns,
  NotAppliedError,
  recover,
  resolveCall,
  submitApproval,
} from "../src/index.ts";
import { forever } from "./support/journal-tap.ts";
import { teamWorld } from "./support/team.ts";
import { throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, coded, LEASE_MS } from "./support/world.ts";

const daily = (amount, more) => ({ name: "trips", amount, limit: 2_000, windowMs: 24 * HOUR, ...more });

function capped(more) {
  const world = teamWorld(({ args }) => ({ decision: "allow", budgets: [daily(args.cents, args.budget)], ...more }));
  const spent = async () => (await inspectBudget(world.worker().runtime, "trips")).spent;
  return { ...world, spent, book: writeTool() };
}

describe("a budget", () => {
  it("is not overspent by workers that race in runs of their own", async () => {
    const { clock, worker, book, spent } = capped();
    const racing = Array.from({ length: 6 }, (_, n) => worker().inRun(`trip-${n}`).begin(book, { cents: 900 }));
    const denied = (await clock.finish(Promise.all(racing))).filter(({ status }) => status === "denied");
    expect([timesRun(book), denied.length, await spent()]).toEqual([2, 4, 1_800]);
    expect(denied[0].reason).toMatch(
      /has 200 of 2000 left, and this call needs 900. More is freed at 2030-01-02T00:00:15/,
    );
    expect((await listRuns(worker().runtime, { open: true })).runs).toEqual([]);
  });

  it("counts an amount until its window has passed since the last moment that it could start", async () => {
    const { clock, call, book, spent } = capped();
    await call(book, { cents: 2_000 });
    await clock.advance(24 * HOUR + LEASE_MS - 1);
    expect((await call(book, { cents: 1 })).status).toBe("denied");
    await clock.advance(1);
    expect([(await call(book, { cents: 1 })).status, await spent()]).toEqual(["succeeded", 1]);
  });

  it("is not spent by replays, twins, another tenant or a second start", async () => {
    const { clock, run, call, inRun, crashIn, book, spent } = capped();
    await crashIn(book, { cents: 1_500 }, "c1");
    await clock.advance(MINUTE);
    await resolveCall(run, attemptOf("c1"), { status: "not-applied", actor: "on-call" });
    for (const id of ["c1", "c1", "c2"]) expect((await call(book, { cents: 1_500 }, id)).status).toBe("succeeded");
    await inRun("run-1", { tenant: "other" }).call(book, { cents: 1_500 });
    expect(await spent()).toBe(1_500);
  });

  it("counts what is unknown or abandoned, and frees what had no effect", async () => {
    const { clock, run, call, inRun, crashIn, book, spent } = capped();
    await call(writeTool({ execute: throwing(new NotAppliedError()) }), { cents: 1 });
    await crashIn(book, { cents: 20 }, "c1");
    await resolveCall(run, attemptOf("c1"), { status: "abandoned", actor: "on-call" });
    await crashIn(book, { cents: 300 }, "c1", { runId: "run-2" });
    await clock.advance(MINUTE);
    const other = inRun("run-2").run;
    await resolveCall(other, attemptOf("c1", 1, "run-2"), { status: "not-applied", actor: "on-call" });
    expect(await spent()).toBe(320);
    await cancelCall(other, "c1", { actor: "on-call" });
    expect(await spent()).toBe(20);
  });

  it("gives back what a call reserved before another budget refused it", async () => {
    const { call, book, spent } = capped({ budgets: [daily(100), daily(1, { name: "rate", limit: 0 })] });
    expect([(await call(book, {})).status, await spent()]).toEqual(["denied", 0]);
  });

  it.for([0, 24 * HOUR])("recovers the amount of a worker that died before its start, %i ms ahead", async (leadMs) => {
    const { clock, worker, runtime, book, spent } = capped();
    const doomed = worker({ environment: { ...clock.environment({ frozen: true }), now: () => clock.now() + leadMs } });
    doomed.tap.once("START", () => doomed.freeze() && forever());
    void doomed.begin(book, { cents: 900 });
    await clock.advance(MINUTE);
    expect(await spent()).toBe(900);
    await recover(runtime, { tools: [] });
    expect([await spent(), (await listRuns(runtime, { open: true })).runs]).toEqual([0, []]);
  });

  it("does not let a tool be invoked after its reservation's time to start", async () => {
    const { clock, call, tap, book, kinds } = capped();
    tap.once("START", (land) => clock.sleep(3 * SECOND).then(land));
    expect((await call(book, { cents: 1, budget: { windowMs: SECOND } })).status).toBe("succeeded");
    expect((await kinds()).filter((kind) => /START|RESERVING/.test(kind))).toEqual([
      "RESERVING",
      "START",
      "NOT_STARTED",
      "RESERVING",
      "START",
    ]);
  });

  it("that cannot be reached denies for now, and starts nothing", async () => {
    const { call, tap, book } = capped();
    const healthy = tap.onAppend;
    tap.onAppend = ({ stream }, land) => (stream.startsWith("budget/") ? Promise.reject(new Error("down")) : land());
    expect(await call(book, { cents: 1 }, "c1")).toMatchObject({ status: "denied", retryable: true });
    expect(timesRun(book)).toBe(0);
    tap.onAppend = healthy;
    expect((await call(book, { cents: 1 }, "c1")).status).toBe("succeeded");
  });

  it.each([
    [[daily(-1)], "budgets[0].amount"],
    [[daily(1.5)], "budgets[0].amount"],
    [[daily(undefined)], "budgets[0].amount"],
    [[daily("1")], "budgets[0].amount"],
    [[daily(1, { windowMs: 0 })], "budgets[0].windowMs"],
    [[daily(1, { per: "day" })], "budgets[0].per"],
    [[daily(1), daily(2)], "budgets[1].name"],
    [[null], "budgets[0].name"],
  ])("%j denies, and names %s", async (budgets, field) => {
    const { call, book } = capped({ budgets });
    expect(await call(book, {})).toMatchObject({ status: "denied", reason: expect.stringContaining(field) });
  });

  it("is read from what still counts, however long its past, with one old amount among it", async () => {
    const { clock, worker, inRun, book } = capped();
    await inRun("old").call(book, { cents: 1_000 });
    for (let n = 0; n < 400; n++) {
      await inRun(`trip-${n}`).call(book, { cents: 1, budget: { windowMs: SECOND } });
      await clock.advance(SECOND);
    }
    const cold = worker();
    expect((await inspectBudget(cold.runtime, "trips")).calls.map(({ amount }) => amount)).toEqual([1, 1, 1_000]);
    expect(cold.tap.reads.length).toBeLessThan(20);
    expect(cold.tap.reads.at(-1).from).toBeGreaterThan(350);
  });
});

describe("a call over budget that may ask", () => {
  const ASKS = { overBudget: "require-approval", approvers: ["ann"] };

  it("holds nothing while it waits, and then counts", async () => {
    const { call, answer, runtime, book, spent, verify } = capped(ASKS);
    for (let asks = 0; asks < 2; asks++) {
      const { request } = await call(book, { cents: 2_500 }, "c1");
      expect(request).toMatchObject({
        overBudget: ["trips"],
        approvers: ["ann"],
        reason: expect.stringContaining("2500"),
      });
    }
    expect(await spent()).toBe(0);
    await answer("ann");
    await recover(runtime, { tools: [book] });
    expect([timesRun(book), await spent(), (await verify()).valid]).toEqual([1, 2_500, true]);
  });

  it("is not let through by an ordinary approval", async () => {
    const { run, call, signAs, answer, book } = capped({ ...ASKS, decision: "require-approval" });
    const ask = () => call(book, { cents: 2_500 }, "c1");
    await ask();
    const ordinary = await signAs("ann");
    await submitApproval(run, ordinary);
    expect((await ask()).request.overBudget).toEqual(["trips"]);
    await expect(submitApproval(run, ordinary)).rejects.toEqual(coded("approval-rejected", "budget"));
    const { overBudget } = await signAs("ann");
    await expect(submitApproval(run, { ...ordinary, overBudget })).rejects.toEqual(
      coded("approval-rejected", "signature"),
    );
    await answer("ann");
    expect((await ask()).status).toBe("succeeded");
  });
});
