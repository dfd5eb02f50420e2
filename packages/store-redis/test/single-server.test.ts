import { randomBytes } from "node:crypto";
import { encryptedStore } from "@onceward/core";
import { describeStore } from "@onceward/testkit";
import { available, startRedis } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { callsOf, Deployment, leastPrivilegedUser, SYNCED } from "./deployment.ts";
import { namesOf, recordsOf, startLoad } from "./journal-load.ts";

describe.skipIf(!(await available("redis-service")))("with defaults", () => {
  const deployment = new Deployment();
  let service: Awaited<ReturnType<typeof startRedis>>;
  beforeAll(async () => {
    service = await startRedis();
  });
  afterAll(() => deployment.stop().then(() => service?.stop()));
  const newStore = () => deployment.store({ client: deployment.client(service) });

  describeStore(
    "Redis",
    newStore,
    deployment.suiteOptions(() => deployment.client(service)),
  );
  describeStore("encryptedStore over Redis", () => encryptedStore(newStore(), [{ id: "1", key: randomBytes(32) }]));
});

describe.skipIf(!(await available("redis-server")))("on a server of its own", () => {
  describe("with the least ACL, fsync, and every client option that changes keys or replies", () => {
    const deployment = new Deployment();
    afterAll(() => deployment.stop());

    describeStore("Redis", async () => {
      const server = await deployment.server(SYNCED);
      const client = deployment.client(server, {
        ...(await leastPrivilegedUser([server], "+waitaof")),
        keyPrefix: "onceward:",
        stringNumbers: true,
        replyMapping: "resp3",
        enableAutoPipelining: true,
      });
      return deployment.store({ client, prefix: "shop", durability: { fsync: true } });
    });
  });

  async function setUp(args = [], clientOptions = {}) {
    const deployment = Deployment.forThisTest();
    const server = await deployment.server(args);
    const client = deployment.client(server, clientOptions);
    return { deployment, server, client, ...deployment.store({ client }) };
  }

  test("keeps every acknowledged record when Redis is killed and restarted under load", async () => {
    const { server, journal } = await setUp(SYNCED);
    const load = startLoad(journal);
    for (let kills = 0; kills < 3; kills++) {
      await load.progress();
      await server.restart();
    }
    await load.progress();
    await load.stopAndVerify();
  });

  test("reports a gap when a restart has lost the stream", async () => {
    const { server, journal } = await setUp();
    await journal.append("run", 0, "first", true);
    await server.restart();
    await expect(journal.append("run", 1, "second", false)).rejects.toMatchObject({ code: "journal-corrupt" });
    expect(await recordsOf(journal, "run")).toEqual([]);
  });

  test("trusts no tip that a store which writes none has left behind", async () => {
    const { server, journal } = await setUp();
    await journal.append("run", 0, "aaa", true);
    await journal.append("run", 1, "bbb", true, "aaa");
    await server.admin.hset((await server.admin.keys("*:stream:run"))[0], 2, "ccc", "next", 3);
    await expect(journal.append("run", 3, "ddd", true, "bbb")).rejects.toMatchObject({ code: "journal-corrupt" });
    expect(await journal.append("run", 3, "ddd", true, "ccc")).toBe("appended");
    await expect(journal.append("run", 4, "eee", true, "ccc")).rejects.toMatchObject({ code: "journal-corrupt" });
  });

  test("reports a record that is missing from the middle", async () => {
    const { server, journal } = await setUp();
    for (const position of [0, 1, 2]) await journal.append("run", position, "record", false);
    await server.admin.hdel((await server.admin.keys("*:stream:run"))[0], "1");
    await expect(recordsOf(journal, "run")).rejects.toMatchObject({ code: "journal-corrupt" });
  });

  test("lays keys out as documented, after the client's keyPrefix", async () => {
    const { server, journal, gate } = await setUp([], { keyPrefix: "app:", protocol: 2 });
    // The CRC-32 of "123456789" is 0xCBF43926, which is 38 modulo 64.
    await journal.append("123456789", 0, "first", true);
    const lease = await gate.acquire({ resource: "123456789", mode: "exclusive", ttlMs: 300_000, waitMs: 0 });
    expect((await server.admin.keys("*")).sort()).toEqual([
      "app:onceward:layout",
      "app:onceward:{38}:all",
      "app:onceward:{38}:gate:123456789",
      "app:onceward:{38}:open",
      "app:onceward:{38}:stream:123456789",
    ]);
    expect(await server.admin.get("app:onceward:layout")).toBe("1");
    expect(await server.admin.hgetall("app:onceward:{38}:stream:123456789")).toEqual({ 0: "first", next: "1" });
    expect(await server.admin.pttl("app:onceward:{38}:gate:123456789")).toBeGreaterThan(0);
    await lease.release();
    expect(await server.admin.keys("*:gate:*")).toEqual([]);
  });

  test("keeps stores with different prefixes apart", async () => {
    const { deployment, client, journal } = await setUp();
    const other = deployment.store({ client, prefix: "onceward:other" }).journal;
    await journal.append("run", 0, "ours", true);
    expect(await namesOf(other, { prefix: "" })).toEqual([]);
    expect(await other.append("run", 0, "theirs", true)).toBe("appended");
  });

  test("prunes a long stream in steps, and its positions stay taken", async () => {
    const { server, journal } = await setUp();
    await journal.append("run", 0, "0", false);
    await Promise.all(Array.from({ length: 1_299 }, (_, index) => journal.append("run", index + 1, "old", false)));
    await journal.prune("run", 1_299, "tombstone");
    expect(await recordsOf(journal, "run")).toEqual(["tombstone", "old"]);
    expect(await journal.append("run", 700, "late", true)).toBe("taken");
    expect(await server.admin.hlen((await server.admin.keys("*:stream:run"))[0])).toBe(4);
  });

  test("refuses a listing with a bad limit or another listing's cursor", async () => {
    const { journal } = await setUp();
    await expect(journal.list({ prefix: "a", limit: 0 })).rejects.toMatchObject({ code: "invalid-request" });
    await expect(journal.list({ prefix: "b", cursor: "a1" })).rejects.toMatchObject({ code: "invalid-request" });
  });

  test("sends a lone append as one script, and concurrent ones in batches", async () => {
    const { server, journal } = await setUp();
    await journal.append("warm-up", 0, "record", true);
    await server.admin.config("RESETSTAT");
    await journal.append("lone", 0, "record", true);
    expect(await callsOf(server, "evalsha")).toBe(1);

    await server.admin.config("RESETSTAT");
    const results = await Promise.all(Array.from({ length: 640 }, (_, run) => journal.append(`${run}`, 0, "r", true)));
    expect(new Set(results)).toEqual(new Set(["appended"]));
    expect(await callsOf(server, "evalsha")).toBeGreaterThanOrEqual(640 / 32);
    expect(await callsOf(server, "evalsha")).toBeLessThanOrEqual(1 + 640 / 16);
  });

  test("refuses appends past the queue's bound, and completes the rest", async () => {
    const { server, journal } = await setUp();
    const appends = Array.from({ length: 10_200 }, (_, run) => journal.append(`${run}`, 0, "r", false));
    const results = await Promise.all(appends.map((append) => append.catch((error) => error.code)));
    expect(new Set(results.slice(0, 10_000))).toEqual(new Set(["appended"]));
    expect(results.at(-1)).toBe("store-unavailable");
    expect(await server.admin.keys("*:stream:*")).toHaveLength(results.filter((each) => each === "appended").length);
  });

  test("fails only the bad streams of a batch", async () => {
    const { server, journal } = await setUp();
    await server.admin.set("onceward:{38}:stream:123456789", "someone else's");
    const results = await Promise.allSettled([
      journal.append("first", 0, "r", true),
      journal.append("123456789", 0, "r", true),
      journal.append("gap", 1, "r", true),
      journal.append("last", 0, "r", true),
    ]);
    expect(results.map((result) => result.value ?? result.reason.code)).toEqual([
      "appended",
      "store-misconfigured",
      "journal-corrupt",
      "appended",
    ]);
    expect(await namesOf(journal, { prefix: "" })).toEqual(["first", "last"]);
  });

  test("leaves the client open, and without its listeners, once every store on it is closed", async () => {
    const { deployment, server } = await setUp();
    const client = deployment.client(server);
    await client.ping();
    const stores = Array.from({ length: 20 }, () => deployment.store({ client }));
    expect(client.listenerCount("error")).toBe(2);
    for (const store of stores) await store.close();
    expect(client.listenerCount("error")).toBe(1);
    expect(await client.ping()).toBe("PONG");
  });
});
