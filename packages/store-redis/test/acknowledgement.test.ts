import { available } from "@onceward-dev/services";
import { describe, expect, test } from "vitest";
import { callsOf, Deployment, SYNCED, untilInfo } from "./deployment.ts";
import { recordsOf } from "./journal-load.ts";

const unacknowledged = (text) => ({ code: "store-unavailable", message: expect.stringContaining(text) });

/** A master behind a proxy, with a replica that can be made to lag: it stays connected, and applies nothing. */
async function setUp() {
  const deployment = Deployment.forThisTest();
  const master = await deployment.server(SYNCED);
  const replica = await deployment.replicaOf(master, SYNCED);
  const proxy = await deployment.proxy(master);
  const storeWith = (options, clientOptions = {}) =>
    deployment.store({ client: deployment.client(proxy, clientOptions), ...options });
  const lag = () => replica.admin.client("PAUSE", 120_000, "WRITE");
  const catchUp = () => replica.admin.client("UNPAUSE");
  return { deployment, master, replica, proxy, storeWith, lag, catchUp };
}

describe.skipIf(!(await available("redis-server")))("durability", () => {
  test.for([{ replicas: 1 }, { replicas: 1, fsync: true }])(
    "answers neither appended nor taken on a short count of %j",
    async (durability) => {
      const { replica, storeWith, lag, catchUp } = await setUp();
      await lag();
      // Each try has a new connection, which has written nothing that a wait would cover.
      const tryAppend = (timeoutMs) => storeWith({ durability, timeoutMs }).journal.append("run", 0, "record", true);
      for (let tries = 0; tries < 2; tries++) {
        await expect.poll(() => tryAppend(1_000).catch((error) => error)).toMatchObject(unacknowledged("0 of 1"));
      }
      await catchUp();
      expect(await tryAppend(30_000)).toBe("taken");
      expect(await replica.admin.keys("*:stream:run")).toHaveLength(1);
    },
  );

  test("does not take a wait that was resent on a new connection for an acknowledgement", async () => {
    const { master, proxy, storeWith, lag } = await setUp();
    const { journal } = storeWith({ durability: { replicas: 1 } });
    await journal.append("run", 0, "first", true);
    await lag();
    const append = journal.append("run", 1, "second", true);
    await untilInfo(master, "blocked_clients:1");
    proxy.cut();
    await expect(append).rejects.toMatchObject(unacknowledged("connection was lost"));
  });

  test("waits on the new connection when the script itself was resent", async () => {
    const { master, proxy, storeWith, lag, catchUp } = await setUp();
    const { journal } = storeWith({ durability: { replicas: 1 } });
    await journal.append("run", 0, "first", true);
    await lag();
    const cut = proxy.swallowReply("second");
    const append = journal.append("run", 1, "second", true);
    await cut;
    await untilInfo(master, "blocked_clients:1");
    await catchUp();
    expect(await append).toBe("taken");
  });

  test("does not answer when the master never syncs", async () => {
    const { master, storeWith } = await setUp();
    const store = storeWith({ durability: { fsync: true }, timeoutMs: 1_000 });
    await master.admin.config("SET", "appendfsync", "no");
    await expect
      .poll(() => store.journal.append("run", 0, "record", true).catch((error) => error))
      .toMatchObject(unacknowledged("did not sync"));
  });

  test("refuses fsync on a server with no append-only file", async () => {
    const deployment = Deployment.forThisTest();
    const client = deployment.client(await deployment.server());
    const store = deployment.store({ client, durability: { fsync: true } });
    await expect(store.journal.append("run", 0, "record", true)).rejects.toMatchObject({
      code: "store-misconfigured",
      message: expect.stringContaining("appendonly yes"),
    });
    expect(await store.diagnose()).toContainEqual(expect.objectContaining({ check: "durability", status: "error" }));
  });

  test("shares one wait among the batches that went out ahead of it", async () => {
    const { master, storeWith } = await setUp();
    const { journal } = storeWith({ durability: { replicas: 1 } });
    await journal.append("warm-up", 0, "record", true);
    await master.admin.config("RESETSTAT");
    await Promise.all(Array.from({ length: 320 }, (_, run) => journal.append(`${run}`, 0, "record", true)));
    expect(await callsOf(master, "wait")).toBeGreaterThan(0);
    expect(await callsOf(master, "wait")).toBeLessThan(await callsOf(master, "evalsha"));
  });
});

describe.skipIf(!(await available("redis-server")))("a connection cut between a command and its reply", () => {
  test("stores the record once when the client resends it", async () => {
    const { proxy, storeWith } = await setUp();
    const { journal } = storeWith({});
    await journal.append("run", 0, "first", true);
    void proxy.swallowReply("second");
    expect(await journal.append("run", 1, "second", true)).toBe("taken");
    expect(await recordsOf(journal, "run")).toEqual(["first", "second"]);
  });

  test("is an outage when the client does not resend, and the next try finds the record", async () => {
    const { proxy, storeWith } = await setUp();
    const { journal } = storeWith({}, { autoResendUnfulfilledCommands: false });
    await journal.append("run", 0, "first", true);
    void proxy.swallowReply("second");
    await expect(journal.append("run", 1, "second", true)).rejects.toMatchObject({ code: "store-unavailable" });
    expect(await journal.append("run", 1, "second", true)).toBe("taken");
    expect(await recordsOf(journal, "run")).toEqual(["first", "second"]);
  });

  test("does not make a bidder its own rival", async () => {
    const { proxy, storeWith } = await setUp();
    const { gate } = storeWith({});
    const bid = { resource: "order", mode: "exclusive", ttlMs: 300_000, waitMs: 0 } as const;
    await (await gate.acquire(bid)).release();
    const cut = proxy.swallowReply("gate:order");
    const lease = await gate.acquire(bid);
    await cut;
    await expect(gate.acquire(bid)).rejects.toMatchObject({ code: "gate-busy" });
    await lease.release();
  });
});
