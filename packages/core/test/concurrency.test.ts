import { describe, expect, it, vi } from "vitest";
import { ruling } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { nodesIn } from "./support/stored-records.ts";
import { heldTool, ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { SECOND } from "./support/virtual-clock.ts";
import { createWorld, LEASE_MS } from "./support/world.ts";

const resource = (args) => args.orderId;
const EXCLUSIVE = { concurrency: { resource, mode: "exclusive" } };
const grant = (release) => ({ signal: new AbortController().signal, release });

it("a call goes through validation, seal, policy, gate, key, start, tool, observation and release", async () => {
  const steps = [];
  const step = (name, answer) => () => {
    steps.push(name);
    return answer;
  };
  const { call, tap } = createWorld().worker({
    policy: ruling(step("policy", "allow")),
    gate: { acquire: step("gate", grant(step("release"))) },
  });
  tap.onAppend = ({ record }, land) => step(nodesIn(record).at(-1).kind, land())();
  const input = { "~standard": { version: 1, validate: step("validate", { value: ORDER }) } };
  await call(writeTool({ ...EXCLUSIVE, input, key: resource, execute: step("tool") }), ORDER);
  expect(steps.join(" ")).toBe("validate DECISION_SEAL policy gate KEY_CLAIM policy START tool OBSERVATION release");
});

describe("the gate", () => {
  it.each([
    [{ mode: "exclusive" }, 1],
    [{ mode: "shared", limit: 3 }, 3],
    [{ mode: "shared" }, 6],
  ])("in %j lets %i of six runs work at once", async (concurrency, most) => {
    const { clock, worker } = createWorld();
    let working = 0;
    async function execute() {
      const crowd = ++working;
      await clock.sleep(SECOND);
      working--;
      return crowd;
    }
    const refund = writeTool({ concurrency: { resource, ...concurrency }, execute });
    const calls = Array.from({ length: 6 }, (_, index) => worker().inRun(`run-${index}`).begin(refund, ORDER));
    expect(Math.max(...(await clock.finish(Promise.all(calls))).map(({ result }) => result))).toBe(most);
  });

  it("is held for as long as the tool runs, for one resource of one tenant", async () => {
    const { clock, worker } = createWorld();
    void worker().begin(heldTool(EXCLUSIVE).tool, ORDER);
    await clock.advance(4 * LEASE_MS);
    const attempt = async (args, whose) =>
      (await worker().inRun("run-2", whose).call(writeTool(EXCLUSIVE), args)).status;
    expect(await attempt(ORDER)).toBe("in-progress");
    expect(await attempt(OTHER_ORDER)).toBe("succeeded");
    expect(await attempt(ORDER, { tenant: "acme" })).toBe("succeeded");
  });

  it("is not asked for a tool without concurrency, a denied call or one that awaits approval", async () => {
    const { worker } = createWorld();
    const gate = { acquire: vi.fn() };
    await worker({ gate }).call(writeTool(), OTHER_ORDER);
    for (const answer of ["deny", "require-approval"])
      await worker({ gate, policy: ruling(answer) }).call(writeTool(EXCLUSIVE), ORDER);
    expect(gate.acquire).not.toHaveBeenCalled();
  });

  it("is released when the start fails", async () => {
    const release = vi.fn();
    const { call, tap } = createWorld().worker({ gate: { acquire: async () => grant(release) } });
    tap.once("START", () => Object.assign(tap, { down: true }) && forever());
    await expect(call(writeTool(EXCLUSIVE), ORDER)).rejects.toMatchObject({ code: "store-unavailable" });
    expect(release).toHaveBeenCalledOnce();
  });

  it.each([
    ["throws", throwing(new Error("ECONNREFUSED")), "ECONNREFUSED"],
    ["hangs", forever, "did not answer"],
  ])("that %s starts nothing, and the call may be asked again", async (_, acquire, words) => {
    const { worker } = createWorld();
    const refund = writeTool(EXCLUSIVE);
    const outcome = await worker({ gate: { acquire } }).call(refund, ORDER, "c1");
    expect(outcome).toMatchObject({ status: "in-progress", reason: expect.stringContaining(words) });
    expect(await worker().call(refund, ORDER, "c1")).toMatchObject({ result: { refund: 1 }, replayed: false });
  });

  it("that grants too late gets its lease back", async () => {
    const { clock, worker } = createWorld();
    const release = vi.fn();
    const refund = writeTool(EXCLUSIVE);
    const acquire = () => clock.sleep(LEASE_MS).then(() => grant(release));
    await worker({ gate: { acquire } }).call(refund, ORDER, "c1", { waitMs: 0 });
    await clock.advance(LEASE_MS);
    expect([release.mock.calls.length, timesRun(refund)]).toEqual([1, 0]);
  });

  it.each([
    ["throws", throwing(new Error("expired"))],
    ["hangs", forever],
  ])("whose release %s does not touch the outcome", async (_, release) => {
    const { call } = createWorld().worker({ gate: { acquire: async () => grant(release) } });
    expect(await call(writeTool(EXCLUSIVE), ORDER)).toMatchObject({ status: "succeeded", result: { refund: 1 } });
  });

  it("that is lost before the tool is invoked is taken again first", async () => {
    const acquire = vi
      .fn(async () => grant(() => {}))
      .mockResolvedValueOnce({ signal: AbortSignal.abort(), release() {} });
    const refund = writeTool({ ...EXCLUSIVE, execute: () => acquire.mock.calls.length });
    expect((await createWorld().worker({ gate: { acquire } }).call(refund, ORDER)).result).toBe(2);
  });

  it("that is lost aborts the tool's signal", async () => {
    const { clock, worker } = createWorld();
    const lease = new AbortController();
    const held = heldTool(EXCLUSIVE);
    void worker({ gate: { acquire: async () => ({ signal: lease.signal, release() {} }) } }).begin(held.tool, ORDER);
    await clock.advance();
    lease.abort();
    expect(held.signal().aborted).toBe(true);
  });

  it("leaves both the outcome and the next holder's lease standing when a worker stalls past its own", async () => {
    const { clock, worker } = createWorld();
    const [stalled, held] = [worker(), heldTool(EXCLUSIVE)];
    const outcome = stalled.begin(held.tool, ORDER);
    await clock.advance();
    const thaw = stalled.freeze();
    void worker().inRun("run-2").begin(held.tool, ORDER);
    await clock.advance(LEASE_MS + SECOND);
    expect(timesRun(held.tool)).toBe(2);

    thaw();
    held.end("paid");
    expect(await clock.finish(outcome)).toMatchObject({ status: "succeeded", result: "paid" });
    expect((await worker().inRun("run-3").call(writeTool(EXCLUSIVE), ORDER)).status).toBe("in-progress");
  });
});
