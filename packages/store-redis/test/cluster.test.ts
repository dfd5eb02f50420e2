import { describeStore } from "@onceward/testkit";
import { available } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { callsOf, Deployment, leastPrivilegedUser, SYNCED, untilInfo, untilText } from "./deployment.ts";
import { namesOf, recordsOf, startLoad } from "./journal-load.ts";

// This name is in shard 38.
const STREAM = "123456789";

describe.skipIf(!(await available("redis-server")))("on a Cluster of three masters", () => {
  const deployment = new Deployment();
  let masters: Awaited<ReturnType<Deployment["cluster"]>>;
  beforeAll(async () => {
    masters = await deployment.cluster(SYNCED);
  });
  afterAll(() => deployment.stop());

  const storeAt = (prefix, options = {}, clientOptions = {}) =>
    deployment.store({ client: deployment.clusterClient(masters, clientOptions), prefix, ...options });

  async function masterWith(pattern) {
    const found = await Promise.all(masters.map(({ admin }) => admin.keys(pattern)));
    return masters[found.findIndex((keys) => keys.length > 0)];
  }

  describeStore("Redis Cluster, with the least ACL", async () => {
    const user = await leastPrivilegedUser(masters, "+cluster|slots", "+cluster|info", "+asking");
    return storeAt("shop", {}, { keyPrefix: "onceward:", redisOptions: user });
  });

  test("spreads streams and indexes over every master, even when all names have the same braces", async () => {
    const { journal } = storeAt("spread");
    const names = Array.from({ length: 300 }, (_, index) => `{tenant}/{}/${index}`);
    await Promise.all(names.map((name) => journal.append(name, 0, "record", true)));
    for (const { admin } of masters) {
      expect((await admin.keys("spread:*:stream:*")).length).toBeGreaterThan(60);
      expect((await admin.keys("spread:*:open")).length).toBeGreaterThan(15);
    }
    expect(await namesOf(journal, { prefix: "{tenant}", open: true, limit: 7 })).toEqual(names.sort());
  });

  test("waits for the acknowledgement on the master of the stream's slot", async () => {
    const { journal } = storeAt("wait", { durability: { fsync: true } });
    for (const { admin } of masters) await admin.config("RESETSTAT");
    for (let position = 0; position < 5; position++) await journal.append(STREAM, position, "record", true);
    const owner = await masterWith("wait:*:stream:*");
    for (const master of masters) expect(await callsOf(master, "waitaof")).toBe(master === owner ? 5 : 0);
  });

  test("follows a slot that moves to another master, and waits there", async () => {
    const { journal } = storeAt("move", { durability: { fsync: true } });
    await journal.append(STREAM, 0, "before", true);
    const source = await masterWith("move:*:stream:*");
    const target = masters.find((master) => master !== source);
    const slot = await source.admin.cluster("KEYSLOT", "{38}");
    const targetId = await target.admin.cluster("MYID");
    await target.admin.cluster("SETSLOT", slot, "IMPORTING", await source.admin.cluster("MYID"));
    await source.admin.cluster("SETSLOT", slot, "MIGRATING", targetId);
    const keys = await source.admin.cluster("GETKEYSINSLOT", slot, 10_000);
    await source.admin.call("MIGRATE", target.host, target.port, "", 0, 30_000, "KEYS", ...keys);
    await target.admin.config("RESETSTAT");
    expect(await journal.append(STREAM, 1, "during", true)).toBe("appended");

    for (const { admin } of new Set([target, ...masters])) await admin.cluster("SETSLOT", slot, "NODE", targetId);
    expect(await journal.append(STREAM, 2, "after", true)).toBe("appended");
    expect(await callsOf(target, "waitaof")).toBe(2);
    expect(await recordsOf(journal, STREAM)).toEqual(["before", "during", "after"]);
  });

  test("refuses the Cluster when one master evicts", async () => {
    await masters[2].admin.config("SET", "maxmemory-policy", "allkeys-lru");
    const refusal = await storeAt("evict")
      .journal.append("run", 0, "record", true)
      .catch((error) => error);
    await masters[2].admin.config("SET", "maxmemory-policy", "noeviction");
    expect(refusal).toMatchObject({ code: "store-misconfigured", message: expect.stringContaining("allkeys-lru") });
  });

  test("names a wrong password, which the client reports only as an event", async () => {
    const redisOptions = { username: "nobody", password: "mistyped" };
    const { journal } = storeAt("auth", { timeoutMs: 300 }, { redisOptions });
    await expect.poll(() => recordsOf(journal, "run").catch((error) => error.code)).toBe("store-misconfigured");
  });

  test("tells a plain client that it has reached a Cluster", async () => {
    const { journal, diagnose } = deployment.store({ client: deployment.client(masters[0]), prefix: "plain" });
    await expect(journal.list({ prefix: "" })).rejects.toMatchObject({
      code: "store-misconfigured",
      message: expect.stringContaining("Cluster client"),
    });
    expect(await diagnose()).toMatchObject([{ status: "error", message: expect.stringContaining("Cluster client") }]);
  });

  test("keeps every acknowledged record when a master is killed and restarted under load", async () => {
    const load = startLoad(storeAt("kill", { durability: { fsync: true } }).journal);
    await load.progress();
    await masters[1].restart();
    await load.progress();
    await load.stopAndVerify();
  });

  test("reads from the master although the client prefers replicas", async () => {
    await storeAt("scale").journal.append(STREAM, 0, "record", true);
    const owner = await masterWith("scale:*:stream:*");
    const replica = await deployment.server(["--cluster-enabled", "yes"]);
    const ownerId = await owner.admin.cluster("MYID");
    for (const { host, port } of masters) await replica.admin.cluster("MEET", host, port);
    await untilText(() => replica.admin.cluster("REPLICATE", ownerId).catch(String), "OK");
    await untilInfo(replica, "master_link_status:up");
    await owner.admin.set("scale:{38}:moves-the-replication-offset", "1");
    for (const { admin } of masters) await untilText(() => admin.cluster("SLOTS"), String(replica.port));

    const client = deployment.clusterClient(masters, { scaleReads: "slave" });
    const { journal } = deployment.store({ client, prefix: "scale" });
    expect(await recordsOf(journal, STREAM)).toEqual(["record"]);
    expect(await namesOf(journal, { prefix: "" })).toEqual([STREAM]);
    expect(client.nodes("slave")).toHaveLength(1);
    expect(await replica.admin.info("commandstats")).not.toContain("cmdstat_eval");
  });
});
