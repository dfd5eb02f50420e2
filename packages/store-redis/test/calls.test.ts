import { allowAll, callTool, createRuntime, defineTool, inspect, openTrajectory } from "@onceward/core";
import { available } from "@onceward-dev/services";
import { describe, expect, test, vi } from "vitest";
import { Deployment, SYNCED } from "./deployment.ts";

const PATIENT = { leaseMs: 300_000, limits: { portTimeoutMs: 60_000 } };

const runOn = (store, options = {}, runId = "ticket") =>
  openTrajectory(createRuntime({ store, policy: allowAll, ...PATIENT, ...options }), runId);

const refundTool = (definition = {}) =>
  defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: vi.fn(() => "refunded"), ...definition });

describe.skipIf(!(await available("redis-server")))("a call through core", () => {
  test.for([true, false])("runs once when its start's reply is cut (ioredis resends: %s)", async (resends) => {
    const deployment = Deployment.forThisTest();
    const proxy = await deployment.proxy(await deployment.server());
    const client = deployment.client(proxy, { autoResendUnfulfilledCommands: resends });
    const run = runOn(deployment.store({ client, timeoutMs: 3_000 }));
    const refund = refundTool();
    // Redis learns the script here, so that the reply which is lost is not a mere NOSCRIPT.
    await callTool(run, refundTool(), { order: "A1" });

    const swallowed = proxy.swallowReply("DECISION_SEAL");
    expect(await callTool(run, refund, { order: "B2" })).toMatchObject({ status: "succeeded", replayed: false });
    await swallowed;
    expect(refund.execute).toHaveBeenCalledOnce();
    expect((await inspect(run)).receipts.map(({ attempts }) => attempts.length)).toEqual([1, 1]);
  });

  test("keeps its result when Redis is killed while the tool runs, and commits it after the restart", async () => {
    const deployment = Deployment.forThisTest();
    const server = await deployment.server(SYNCED);
    const store = deployment.store({ client: deployment.client(server) });
    const refund = refundTool({ execute: vi.fn(() => server.kill().then(() => "refunded")) });
    const outcome = await callTool(runOn(store, { limits: { portTimeoutMs: 2_000 } }), refund, {});
    expect(outcome).toMatchObject({ status: "unrecorded", result: "refunded" });

    await server.restart();
    expect(await callTool(runOn(store), refund, {})).toMatchObject({ result: "refunded", replayed: true });
    expect(refund.execute).toHaveBeenCalledOnce();
  });

  test("keeps its outcome, and the next holder its lease, when the event loop stalls past a Redlock lease", async () => {
    const deployment = Deployment.forThisTest();
    const servers = await Promise.all([0, 1, 2].map(() => deployment.server()));
    const newStore = () =>
      deployment.store({
        client: deployment.client(servers[0]),
        lockClients: servers.map((server) => deployment.client(server)),
      });
    const [store, rival] = [newStore(), newStore()];
    let bid: object;
    const gate = {
      acquire(request) {
        bid = { resource: request.resource, mode: "exclusive", ttlMs: 300_000 };
        return store.gate.acquire(request);
      },
    };
    const leaseMs = 3_000;
    let next: Awaited<ReturnType<typeof rival.gate.acquire>>;
    const refund = refundTool({
      concurrency: { resource: () => "account", mode: "exclusive" },
      async execute(_args, { signal }) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, leaseMs * 1.2);
        next = await rival.gate.acquire({ ...bid, waitMs: 60_000 });
        return { toldOfTheLoss: signal.aborted };
      },
    });

    const outcome = await callTool(runOn({ ...store, gate }, { leaseMs }), refund, {});
    expect(outcome).toMatchObject({ status: "succeeded", result: { toldOfTheLoss: true } });
    expect(await inspect(runOn(rival))).toMatchObject({ status: "READY", receipts: [{ status: "succeeded" }] });
    await expect(store.gate.acquire({ ...bid, waitMs: 0 })).rejects.toMatchObject({ code: "gate-busy" });
    expect(next.signal.aborted).toBe(false);
    await next.release();
  });

  test.for([
    ["is down", (server) => server.kill(), "store-unavailable"],
    ["hangs", ({ admin }) => admin.call("CLIENT", "PAUSE", 300_000), "store-unavailable"],
    ["wants a password", ({ admin }) => admin.config("SET", "requirepass", "secret"), "store-misconfigured"],
    ["evicts keys", ({ admin }) => admin.config("SET", "maxmemory-policy", "allkeys-lru"), "store-misconfigured"],
    ["is full", ({ admin }) => admin.config("SET", "maxmemory", 1), "store-full"],
  ])("starts no tool when Redis %s", async ([_trouble, spoil, code]) => {
    const deployment = Deployment.forThisTest();
    const server = await deployment.server();
    await spoil(server);
    const store = deployment.store({ client: deployment.client(server), timeoutMs: 3_000 });
    const limits = code === "store-unavailable" ? { portTimeoutMs: 200 } : PATIENT.limits;
    const refund = refundTool();
    await expect(callTool(runOn(store, { limits }), refund, {})).rejects.toMatchObject({ code });
    expect(refund.execute).not.toHaveBeenCalled();
  });
});
