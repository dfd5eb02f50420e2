import { describe, expect, it, vi } from "vitest";
import { callTool, execTool, inspect, NotAppliedError, recover, resolveCall, sealDecision } from "../src/index.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld, LEASE_MS, SETTLE_MS } from "./support/world.ts";

const NOT_APPLIED = { status: "not-applied", actor: "on-call" };
const reconcile = () => ({ status: "not-applied" });

async function overrunning(cause) {
  const world = createWorld();
  const lost = new AbortController();
  const owner = world.worker({ gate: { acquire: async () => ({ signal: lost.signal, async release() {} }) } });
  const concurrency = { resource: () => "ledger", mode: "exclusive" };
  const held = heldTool({ reconcile, concurrency, timeoutMs: cause === "timeout" ? SECOND : 60 * MINUTE });
  const caller = new AbortController();
  void owner.begin(held.tool, ORDER, "c1", { signal: caller.signal });
  await world.clock.advance(SECOND);
  if (cause === "lost gate") lost.abort();
  if (cause === "caller's abort") caller.abort();
  await world.clock.advance();
  return { ...world, owner, held };
}

describe.each(["timeout", "lost gate", "caller's abort"])("a write that runs on after a %s", (cause) => {
  it("is not started again by any worker's recovery, and its result is recorded", async () => {
    const { clock, owner, worker, held } = await overrunning(cause);
    expect(held.signal().aborted).toBe(true);
    for (let minute = 0; minute < 9; minute++) {
      await clock.advance(MINUTE);
      for (const { runtime } of [owner, worker()]) await clock.finish(recover(runtime, { tools: [held.tool] }));
    }
    await expect(resolveCall(worker().run, attemptOf("c1"), NOT_APPLIED)).rejects.toEqual(coded("too-early"));
    held.end("paid");
    await clock.advance();
    expect(timesRun(held.tool)).toBe(1);
    expect(await inspect(worker().run)).toMatchObject({ status: "READY", receipts: [{ status: "succeeded" }] });
  });

  it("may be abandoned meanwhile", async () => {
    const { clock, worker } = await overrunning(cause);
    await clock.advance(MINUTE);
    const receipt = await resolveCall(worker().run, attemptOf("c1"), { status: "abandoned", actor: "on-call" });
    expect(receipt.status).toBe("abandoned");
  });

  it("loses its lease ten minutes after the abort", async () => {
    const { clock, owner } = await overrunning(cause);
    await clock.advance(10 * MINUTE + LEASE_MS + SETTLE_MS);
    expect((await resolveCall(owner.run, attemptOf("c1"), NOT_APPLIED)).status).toBe("unstarted");
  });
});

describe("a write whose lease lapsed in an outage", () => {
  async function cutOff() {
    const world = await overrunning("timeout");
    world.owner.tap.onAppend = ({ record }, land) =>
      record.includes('"HEARTBEAT"') && world.isCut ? Promise.reject(new Error("reset")) : land();
    world.isCut = true;
    await world.clock.advance(2 * MINUTE);
    return world;
  }

  it("is not cleared by the runtime that still runs it", async () => {
    const { clock, owner } = await overrunning("timeout");
    const thaw = owner.freeze();
    await clock.advance(2 * MINUTE);
    thaw();
    const answer = resolveCall(owner.run, attemptOf("c1"), NOT_APPLIED);
    await expect(answer).rejects.toEqual(coded("too-early", "in this process"));
  });

  it("settles from when it really ended", async () => {
    const world = await cutOff();
    const lookedUpAt = world.clock.now();
    world.isCut = false;
    world.held.fail(new Error("socket hang up"));
    await world.clock.advance(SECOND);
    const answer = resolveCall(world.worker().run, attemptOf("c1"), { ...NOT_APPLIED, lookedUpAt });
    await expect(answer).rejects.toEqual(coded("too-early"));
  });
});

describe("a nested tool's proof that it was not applied", () => {
  const declined = () => throwing(new NotAppliedError("declined"));

  it("does not clear the outer call when execTool rethrows it", async () => {
    const { call, inRun } = createWorld().worker();
    const { run } = inRun("inner");
    const outer = writeTool({
      async execute() {
        const seal = await sealDecision(run, { tool: "charge", args: {} }, "NON_IDEMPOTENT_WRITE");
        await execTool(run, seal, declined());
      },
    });
    expect(await call(outer, ORDER, "c1")).toMatchObject({ status: "blocked", error: { code: "threw" } });
    expect((await inspect(run)).receipts[0].status).toBe("failed");
  });

  it("nor when the outer tool throws its cause, and has the same notApplied", async () => {
    const { call, run } = createWorld().worker();
    const notApplied = (error) => error.message === "402";
    const inner = writeTool({ name: "charge", notApplied, execute: throwing(new Error("402")) });
    const execute = async () => {
      throw (await callTool(run, inner, {})).error.cause;
    };
    expect((await call(writeTool({ notApplied, execute }), ORDER, "c1")).status).toBe("blocked");
  });

  it("is still a proof when one error is thrown by call after call", async () => {
    const { call } = createWorld().worker();
    const refund = writeTool({ execute: declined() });
    expect([(await call(refund, ORDER)).status, (await call(refund, OTHER_ORDER)).status]).toEqual([
      "failed",
      "failed",
    ]);
  });
});

describe("a slow worker", () => {
  it("keeps its lease beside a reader that never rests", async () => {
    const { clock, worker } = createWorld({ leaseMs: 3 * SECOND });
    const [near, far] = [worker(), worker()];
    for (const [{ tap }, oneWayMs] of [
      [near, 1],
      [far, 5],
    ]) {
      tap.onAppend = (_, land) =>
        clock
          .sleep(oneWayMs)
          .then(land)
          .finally(() => clock.sleep(oneWayMs));
      const { read } = tap.journal;
      tap.journal.read = async function* (...query) {
        const page = [];
        for await (const entry of read(...query)) page.push(entry);
        await clock.sleep(oneWayMs);
        yield* page;
      };
    }
    const aborted = vi.fn();
    const execute = (_, { signal }) => {
      signal.addEventListener("abort", aborted);
      return clock.sleep(4 * SECOND);
    };
    let outcome = null;
    void far.begin(writeTool({ execute }), ORDER).then((answer) => {
      outcome = answer;
    });
    await clock.advance(100);
    const look = readTool({ execute: () => clock.sleep(5) });
    for (let n = 0; !outcome; n++) await near.call(look, { n });
    expect(outcome.status).toBe("succeeded");
    expect(aborted).not.toHaveBeenCalled();
  });
});

it("a blocked event loop is no outage", async () => {
  const { clock, worker } = createWorld();
  const { tap, begin, freeze } = worker();
  let thaw = () => {};
  // The reply is there all along, and is seen only after the overdue timers have run.
  tap.once("OBSERVATION", async (land) => {
    const answer = await land();
    thaw = freeze();
    await clock.sleep(6 * SECOND + 1);
    return answer;
  });
  const outcome = begin(writeTool(), ORDER);
  await clock.advance(6 * SECOND);
  thaw();
  expect((await clock.finish(outcome)).status).toBe("succeeded");
  expect(tap.appends).toHaveLength(2);
});
