import { describeStore } from "@onceward/testkit";
import { available } from "@onceward-dev/services";
import { afterAll, describe, expect, test } from "vitest";
import { Deployment, SYNCED } from "./deployment.ts";

const BID = { resource: "order", mode: "exclusive", ttlMs: 300_000, waitMs: 0 } as const;
const BUSY = { code: "gate-busy" };

async function threeLockServers(deployment) {
  const [journalServer, ...servers] = await Promise.all([SYNCED, [], [], []].map((args) => deployment.server(args)));
  const storeOn = (addresses = servers, options = {}) =>
    deployment.store({
      client: deployment.client(journalServer),
      lockClients: addresses.map((address) => deployment.client(address)),
      ...options,
    });
  return { servers, storeOn };
}

describe.skipIf(!(await available("redis-server")))("with three lock servers", () => {
  const shared = new Deployment();
  afterAll(() => shared.stop());

  describeStore("Redlock with one server killed", async () => {
    const { servers, storeOn } = await threeLockServers(shared);
    const store = storeOn();
    await (await store.gate.acquire(BID)).release();
    await servers[0].kill();
    return store;
  });

  test("keeps a lease, and renews it, when one server is killed while it is held", async () => {
    const { servers, storeOn } = await threeLockServers(Deployment.forThisTest());
    const lease = await storeOn().gate.acquire({ ...BID, ttlMs: 4_500 });
    const holders = async ({ admin }) => admin.hvals((await admin.keys("*:gate:order"))[0] ?? "none");
    for (const server of servers) await expect.poll(() => holders(server)).toHaveLength(1);
    await servers[0].kill();
    const before = await holders(servers[1]);
    await expect.poll(() => holders(servers[1])).not.toEqual(before);

    const rival = storeOn().gate;
    await expect(rival.acquire(BID)).rejects.toMatchObject(BUSY);
    expect(lease.signal.aborted).toBe(false);
    await lease.release();
    await (await rival.acquire(BID)).release();
  });

  test("calls the loss of a majority an outage, and leaves no vote behind", async () => {
    const { servers, storeOn } = await threeLockServers(Deployment.forThisTest());
    const store = storeOn(servers, { timeoutMs: 2_000 });
    const gateStatus = async () => (await store.diagnose()).find(({ check }) => check === "gate").status;
    await expect.poll(gateStatus).toBe("ok");
    await servers[0].kill();
    await expect.poll(gateStatus).toBe("warning");
    await servers[1].kill();
    expect(await gateStatus()).toBe("error");
    await expect(store.gate.acquire(BID)).rejects.toMatchObject({ code: "store-unavailable" });
    await expect.poll(() => servers[2].admin.keys("*:gate:*")).toEqual([]);
  });

  test("keeps a shared limit when each bidder reaches another two of the three", async () => {
    const deployment = Deployment.forThisTest();
    const { servers, storeOn } = await threeLockServers(deployment);
    const unreachable = await deployment.proxy(servers[0]);
    unreachable.refuse();
    const gates = servers.map((cutOff) => storeOn(servers.map((each) => (each === cutOff ? unreachable : each))).gate);
    const bid = { ...BID, mode: "shared", limit: 2 } as const;
    const leases = [await gates[0].acquire(bid), await gates[1].acquire(bid)];
    await expect(gates[2].acquire(bid)).rejects.toMatchObject(BUSY);
    await leases[0].release();
    await (await gates[2].acquire(bid)).release();
    await leases[1].release();
  });

  test("gives no vote to a server that evicts", async () => {
    const { servers, storeOn } = await threeLockServers(Deployment.forThisTest());
    for (const { admin } of servers.slice(1)) await admin.config("SET", "maxmemory-policy", "allkeys-lfu");
    await expect(storeOn().gate.acquire(BID)).rejects.toMatchObject({ code: "store-misconfigured" });
  });

  test("diagnoses two clients for one server", async () => {
    const { servers, storeOn } = await threeLockServers(Deployment.forThisTest());
    expect(await storeOn([servers[0], servers[0], servers[1]]).diagnose()).toContainEqual({
      check: "gate",
      status: "error",
      message: expect.stringContaining("same server"),
    });
  });
});
