import { describe, expect, it } from "vitest";
import {
  callTool,
  createRuntime,
  defineTool,
  inspect,
  listRuns,
  memoryStore,
  openTrajectory,
  recordStep,
} from "../src/index.ts";
import { ORDER, OTHER_ORDER, timesRun, writeTool } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

const resource = () => "ledger";

describe("createRuntime names what is wrong with", () => {
  it.each([
    ["store", { store: undefined }],
    ["store", { store: Promise.resolve(memoryStore()) }],
    ["policy", { policy: () => "allow" }],
    ["polcy", { polcy: {} }],
    ["authenticator", { authenticator: { "on-call": "key" } }],
    ["events", { events: () => {} }],
    ["leaseMs", { leaseMs: 0 }],
    ["leaseMs", { leaseMs: "15000" }],
    ["leaseMs", { leaseMs: 2 ** 31 }],
    ["settleMs", { settleMs: Number.NaN }],
    ["idempotencyProofs", { idempotencyProofs: [{ tool: "refund", toolVersion: "1", keyWindowMs: 1 }] }],
    ["argumentBytes", { limits: { argumentBytes: -1 } }],
    ["maxBytes", { limits: { maxBytes: 1 } }],
    ["environment", { environment: { now: Date.now } }],
  ])("its %s (%#)", (name, options) => {
    expect(() => createRuntime({ store: memoryStore(), ...options })).toThrow(coded("invalid-config", `\`${name}\``));
  });
});

describe("defineTool names what is wrong with", () => {
  it.each([
    ["name", { name: "" }],
    ["effect", { effect: undefined }],
    ["effect", { effect: "WRITE" }],
    ["execute", { execute: undefined }],
    ["version", { version: 2 }],
    ["input", { input: { type: "object" } }],
    ["key", { key: "orderId" }],
    ["key", { key: resource, effect: "READ_ONLY" }],
    ["businessKey", { businessKey: resource }],
    ["timeoutMs", { timeoutMs: Number.POSITIVE_INFINITY }],
    ["repeatAfterMs", { repeatAfterMs: -1 }],
    ["mode", { concurrency: { resource } }],
    ["limit", { concurrency: { resource, mode: "shared", limit: 65 } }],
    ["limit", { concurrency: { resource, mode: "exclusive", limit: 2 } }],
  ])("its %s (%#)", (name, change) => {
    expect(() => defineTool({ ...writeTool(), ...change })).toThrow(coded("invalid-config", `\`${name}\``));
  });

  it("an inherited key, which a copy would lose", () => {
    const instance = Object.assign(Object.create({ key: resource }), writeTool());
    expect(() => defineTool(instance)).toThrow(coded("invalid-config", "`key`"));
  });
});

describe("callTool throws, and writes nothing, for", () => {
  it.each([
    ["a misspelt option", { toolCallID: "c1" }],
    ["an id that is a number", { toolCallId: 1 }],
    ["an empty id", { toolCallId: "" }],
    ["an id with half a character", { toolCallId: "\ud83e" }],
    ["a controller in place of its signal", { signal: new AbortController() }],
    ["a wait with no end", { waitMs: Number.POSITIVE_INFINITY }],
    ["an id in place of the options", "c1"],
  ])("%s", async (_, options) => {
    const { run, tap } = createWorld().worker();
    await expect(callTool(run, writeTool(), ORDER, options)).rejects.toEqual(coded("invalid-request"));
    expect(tap.appends).toEqual([]);
  });

  it("a runtime in place of a trajectory, and a tool that was spoilt after it was defined", async () => {
    const { runtime, run, tap } = createWorld().worker();
    await expect(callTool(runtime, writeTool(), ORDER)).rejects.toEqual(coded("invalid-request", "openTrajectory"));
    await expect(callTool(run, { ...writeTool(), effect: "write" }, ORDER)).rejects.toEqual(coded("invalid-config"));
    expect(tap.appends).toEqual([]);
  });
});

describe("openTrajectory", () => {
  it("does no I/O", () => {
    const { runtime, tap } = createWorld().worker();
    expect(openTrajectory(runtime, "ticket-42")).toMatchObject({ runId: "ticket-42", tenant: "default" });
    expect([tap.appends, tap.reads]).toEqual([[], []]);
  });

  it("refuses a store in place of a runtime, a missing id, and a misspelt or empty tenant", () => {
    const { runtime } = createWorld().worker();
    expect(() => openTrajectory(memoryStore(), "run-1")).toThrow(coded("invalid-request", "createRuntime"));
    expect(() => openTrajectory(runtime, undefined)).toThrow(coded("invalid-request", "run id"));
    expect(() => openTrajectory(runtime, "run-1", { tenantId: "acme" })).toThrow(coded("invalid-request", "tenantId"));
    expect(() => openTrajectory(runtime, "run-1", { tenant: "" })).toThrow(coded("invalid-request", "tenant"));
  });
});

describe("ids", () => {
  it("may take 256 bytes, and not one more", async () => {
    const { runtime, inRun } = createWorld().worker();
    const [longest, over] = ["é".repeat(128), `${"é".repeat(128)}a`];
    const tooLong = coded("limit-exceeded", "limits.idBytes");
    const { call } = inRun(longest, { tenant: longest, principal: longest });
    expect((await call(writeTool(), ORDER, longest)).status).toBe("succeeded");
    await expect(call(writeTool(), ORDER, over)).rejects.toEqual(tooLong);
    for (const named of [[over], ["run-1", { tenant: over }], ["run-1", { principal: over }]]) {
      expect(() => openTrajectory(runtime, ...named)).toThrow(tooLong);
    }
  });

  it("are refused when, escaped, they would not fit in a store's name", () => {
    const slashes = "/".repeat(256);
    expect(() => createWorld().worker().inRun(slashes, { tenant: slashes })).toThrow(
      coded("limit-exceeded", "escaped"),
    );
  });

  it("come back from a listing as they were given, page by page", async () => {
    const { runtime, inRun } = createWorld().worker();
    const ids = ["a/b", "50%", "%2F", "line\nbreak\u0000\u0085", "🦊"];
    for (const id of ids) await inRun(id, { tenant: "x/y" }).call(writeTool({ key: resource }), ORDER);
    const first = await listRuns(runtime, { limit: 3 });
    const last = await listRuns(runtime, { limit: 3, cursor: first.cursor });
    expect(new Set([...first.runs, ...last.runs])).toEqual(new Set(ids.map((runId) => ({ tenant: "x/y", runId }))));
    expect(await listRuns(runtime, { tenant: "x" })).toEqual({ runs: [] });
  });
});

describe("a run at limits.callsPerRun", () => {
  it("refuses new calls and ids, still replays, and leaves nothing running", async () => {
    const { clock, worker } = createWorld({ limits: { callsPerRun: 1 } });
    const { call, run } = worker();
    const refund = writeTool();
    await call(refund, ORDER, "c1");
    for (const args of [ORDER, OTHER_ORDER]) {
      await expect(call(refund, args)).rejects.toEqual(coded("limit-exceeded", "limits.callsPerRun"));
    }
    expect((await call(refund, ORDER, "c1")).replayed).toBe(true);
    expect([timesRun(refund), (await inspect(run)).status, clock.pendingTimers()]).toEqual([1, "READY", 0]);
  });

  it("refuses new steps", async () => {
    const { run } = createWorld({ limits: { callsPerRun: 1 } }).worker();
    await recordStep(run, "turn-1", () => 1);
    await expect(recordStep(run, "turn-2", () => 2)).rejects.toEqual(coded("limit-exceeded", "steps"));
  });
});

it("a generator is no tool, as its body would not run", () => {
  async function* execute() {
    yield "paid";
  }
  expect(() => defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute })).toThrow(
    coded("invalid-config", "generator"),
  );
});
