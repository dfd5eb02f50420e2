import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { allowAll, callTool, createRuntime, defineTool, inspect, openTrajectory } from "@onceward/core";
import { available, spawnPostgres, startProxy } from "@onceward-dev/services";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { postgresStore } from "../src/index.ts";
import { newName, newPool, postgres, recordsOf } from "./server.ts";

const PATIENCE = { timeout: 60_000 };
const coded = (code: string, message = "") => ({ code, message: expect.stringContaining(message) });
const finding = async (store, check: string) => (await store.diagnose()).find((each) => each.check === check);

function shopOn(store) {
  const paid: string[] = [];
  const runtime = createRuntime({ store, policy: allowAll });
  const tool = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: ({ order }) => paid.push(order) });
  const run = (runId: string) => openTrajectory(runtime, runId);
  return { paid, run, refund: (order: string) => callTool(run(order), tool, { order }) };
}

async function ownServer(options?) {
  const server = await spawnPostgres(options);
  const pool = newPool({ connectionString: server.url });
  onTestFinished(() => pool.end().then(server.stop));
  return { server, pool, store: postgresStore({ pool }) };
}

describe.skipIf(!postgres)("on a shared server", () => {
  test.each(["START", "OBSERVATION"])("a connection cut as %s commits costs nothing", async (kind) => {
    const proxy = await startProxy(postgres);
    onTestFinished(() => proxy.stop());
    const store = postgresStore({ pool: newPool({ connectionString: proxy.url }), schema: newName() });
    const { paid, run, refund } = shopOn(store);
    await refund("warm-up");

    const swallowed = proxy.swallowReply(`"kind":"${kind}"`);
    expect(await refund("A1")).toMatchObject({ status: "succeeded", replayed: false });
    await swallowed;
    expect(paid).toEqual(["warm-up", "A1"]);
    expect((await inspect(run("A1"))).status).toBe("READY");
    expect(await recordsOf(store, "run/default/A1")).toHaveLength(2);

    void proxy.swallowReply("append");
    await expect(store.journal.append("s", 0, "r", true)).rejects.toMatchObject(coded("store-unavailable"));
  });

  test("an exhausted pool is named, starts no tool, and leaks no connection", async () => {
    const pool = newPool({ max: 2 });
    const store = postgresStore({ pool, schema: newName() });
    const { paid, refund } = shopOn(store);
    await refund("before");
    const hogs = await Promise.all([pool.connect(), pool.connect()]);
    await Promise.all([
      expect(store.journal.append("s", 0, "r", true)).rejects.toMatchObject(coded("store-unavailable", "is exhausted")),
      expect(refund("during")).rejects.toMatchObject(coded("store-unavailable")),
    ]);
    expect(paid).toEqual(["before"]);

    for (const hog of hogs) hog.release();
    expect((await refund("after")).status).toBe("succeeded");
    await vi.waitFor(() => expect(pool.idleCount).toBe(pool.totalCount), PATIENCE);
    expect(await recordsOf(store, "s")).toEqual([]);
  });
});

describe.skipIf(!(await available("postgres")))("on a server of its own", () => {
  test("a server killed under load loses nothing that it acknowledged, though its default is not to sync", async () => {
    const lazy = ["synchronous_commit=off", "wal_writer_delay=10s", "wal_writer_flush_after=1GB"];
    const { server, pool, store } = await ownServer({ args: lazy.flatMap((setting) => ["-c", setting]) });
    const { paid, refund } = shopOn(store);
    await pool.query("SET synchronous_commit = on; CREATE TABLE control (id int); RESET synchronous_commit");
    await refund("A1");
    const bid = { resource: "r", mode: "exclusive", ttlMs: 600_000, waitMs: 0 };
    const lease = await store.gate.acquire(bid);

    const lengths = Array(16).fill(0);
    const writers = lengths.map(async (_, index) => {
      for (;;) await store.journal.append(`s${index}`, lengths[index], "r", true).then(() => lengths[index]++);
    });
    const endings = Promise.allSettled(writers);
    await vi.waitFor(() => expect(Math.min(...lengths)).toBeGreaterThan(20), PATIENCE);
    await server.kill();
    for (const { reason } of await endings) expect(reason).toMatchObject(coded("store-unavailable"));
    await expect(refund("B2")).rejects.toMatchObject(coded("store-unavailable"));

    await server.restart();
    for (const [index, length] of lengths.entries()) {
      expect((await recordsOf(store, `s${index}`)).length).toBeGreaterThanOrEqual(length);
    }
    await expect(store.gate.acquire(bid)).rejects.toMatchObject(coded("gate-busy"));
    await lease.release();
    expect(await shopOn(store).refund("A1")).toMatchObject({ status: "succeeded", replayed: true });
    expect(paid).toEqual(["A1"]);

    // The same crash does lose a plain commit, so the test can fail.
    await store.journal.append("last", 0, "kept", false);
    await pool.query("INSERT INTO control VALUES (1)");
    await server.restart();
    await vi.waitFor(async () => expect(await recordsOf(store, "last")).toEqual(["kept"]), PATIENCE);
    expect((await pool.query("SELECT FROM control")).rowCount).toBe(0);
  });

  test("diagnose reports fsync=off, asynchronous replication and a replica, which the store never reads", async () => {
    const { server, pool, store } = await ownServer({ args: ["-c", "fsync=off"] });
    await store.journal.append("s", 0, "r", true);
    expect(await finding(store, "durability")).toMatchObject({
      status: "error",
      message: expect.stringMatching(/fsync/),
    });
    expect(await finding(store, "replication")).toMatchObject({ status: "ok" });

    const replica = await ownServer({ replicaOf: server });
    await vi.waitFor(async () => expect((await finding(store, "replication")).status).toBe("warning"), PATIENCE);
    expect(await finding(replica.store, "primary")).toMatchObject({ status: "error" });
    const readOnly = coded("store-unavailable", "Connect to the primary");
    await expect(replica.store.journal.append("s", 1, "r", true)).rejects.toMatchObject(readOnly);
    await expect(recordsOf(replica.store, "s")).rejects.toMatchObject(readOnly);

    await pool.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
    await pool.query("SELECT pg_reload_conf()");
    await vi.waitFor(async () => expect((await finding(store, "replication")).status).toBe("ok"), PATIENCE);
    expect(await store.journal.append("s", 1, "r", true)).toBe("appended");
  });

  test("a full disk is named, starts no tool, loses nothing, and takes appends once there is room", async ({
    skip,
  }) => {
    const mount = 'mount -t tmpfs -o size=2m tmpfs "$0" && exec unshare --map-user=1 --map-group=1 "$@"';
    const inNamespace = (script: string, folder: string) => [
      ...["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder],
    ];
    const [unshare, ...args] = inNamespace(mount, tmpdir());
    skip(spawnSync(unshare, [...args, "true"]).status !== 0, "needs Linux with user namespaces");

    const { server, pool, store } = await ownServer({ launcher: inNamespace(`mkdir "$0" && ${mount}`, "small") });
    await pool.query(`CREATE TABLESPACE small LOCATION '${server.folder}/small'`);
    await pool.query(`SET default_tablespace = small;
      CREATE TABLE ballast AS SELECT repeat('x', 500) FROM generate_series(1, 1500)`);
    const { paid, refund } = shopOn(store);
    await refund("before");

    const records: string[] = [];
    async function fill(size: number) {
      for (;;) {
        const record = randomBytes(size).toString("base64");
        await store.journal.append("s", records.length, record, true);
        records.push(record);
      }
    }
    for (const size of [50_000, 300]) await expect(fill(size)).rejects.toMatchObject(coded("store-full"));
    await expect(refund("during")).rejects.toMatchObject(coded("store-full"));
    expect(records.length).toBeGreaterThan(0);
    expect(await recordsOf(store, "s")).toEqual(records);

    await pool.query("DROP TABLE ballast");
    expect((await refund("during")).status).toBe("succeeded");
    expect(paid).toEqual(["before", "during"]);
  });
});
