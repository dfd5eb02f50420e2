import {
  allowAll,
  callTool,
  createRuntime,
  defineTool,
  inspect,
  memoryStore,
  openTrajectory,
  pruneRuns,
  resume,
} from "@onceward/core";
import { available, freePort, spawnPgBouncer, startProxy } from "@onceward-dev/services";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { integer, pgSchema } from "drizzle-orm/pg-core";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { guardSettings, pruneProofs, schemaSql, transactionalTool } from "../src/index.ts";
import { bankSql, creditTool, runOn } from "./bank.ts";
import { newName, newPool, postgres } from "./server.ts";

const HOUR = 3_600_000;
const failed = (message: string) => ({ status: "failed", error: { message: expect.stringContaining(message) } });

test.each([
  ["no body", { execute: undefined }, "make execute a function"],
  ["a generator", { async *execute() {} }, "not a generator"],
  ["a reconciler of its own", { reconcile() {} }, "drop `reconcile`"],
  ["SQL for a level", { isolation: "serializable; COMMIT" }, "isolation must be"],
  ["no idle timeout", { idleTimeoutMs: 0 }, "idleTimeoutMs must be"],
  ["a misspelt option", { shema: "a" }, "shema"],
])("a definition with %s is refused", (_, mistake, message) => {
  expect(() => transactionalTool(new pg.Pool(), { name: "t", execute() {}, ...mistake })).toThrow(
    expect.objectContaining({ code: "invalid-config", message: expect.stringContaining(message) }),
  );
});

describe.skipIf(!postgres)("a transactional tool", () => {
  const pool = newPool();

  async function openBank(toolPool = pool) {
    const schema = newName();
    await pool.query(bankSql(schema));
    const { runtime, run } = runOn(pool, { schema });
    const column = async (text: string) => (await pool.query({ text, rowMode: "array" })).rows.flat();
    return {
      schema,
      runtime,
      run,
      insert: `INSERT INTO ${schema}.credits VALUES (5)`,
      credits: () => column(`SELECT cents FROM ${schema}.credits ORDER BY 1`),
      proofs: () => column(`SELECT convert_from(run_id, 'UTF8') FROM ${schema}.proofs ORDER BY 1`),
      call: (execute, options = {}) =>
        callTool(run, transactionalTool(toolPool, { name: newName(), schema, execute, ...options }), {}),
    };
  }

  test("that throws is rolled back, fails once, and leaves its run ready", async () => {
    const { call, insert, credits, run } = await openBank();
    const body = vi.fn(async (client) => {
      await client.query(insert);
      throw new Error("The account is frozen.");
    });
    expect(await call(body)).toMatchObject(failed("The account is frozen."));
    expect([body.mock.calls.length, await credits(), (await inspect(run)).status]).toEqual([1, [], "READY"]);
  });

  const ENDINGS = ["COMMIT", "END", "COMMIT AND CHAIN", "ROLLBACK", "ABORT", "ROLLBACK AND CHAIN", "CLOSE ALL"];
  test.each(ENDINGS)("that sends %s is caught, even if it hides the error and goes on", async (ending) => {
    const { call, insert, credits, run } = await openBank();
    const statements = [insert, ending, insert, "BEGIN", insert, "COMMIT"];
    const outcome = await call((client) => Promise.allSettled(statements.map((text) => client.query(text))));
    expect(outcome).toMatchObject(failed("ended its own transaction"));
    expect([await credits(), (await inspect(run)).status]).toEqual([[], "READY"]);
  });

  test("cannot slip a statement out behind a ROLLBACK, or after its end", async () => {
    const { call, insert, credits } = await openBank();
    expect(await call((client) => client.query(`ROLLBACK; ${insert}`))).toMatchObject(failed("multiple commands"));
    let kept: pg.PoolClient;
    await call((client) => {
      kept = client;
    });
    await expect(kept.query(insert)).rejects.toMatchObject({ code: "invalid-request" });
    expect(await credits()).toEqual([]);
  });

  test("fails if it hides a failed statement, but may recover from one with a savepoint", async () => {
    const { call, insert, credits, schema } = await openBank();
    const bad = (client) => client.query(`INSERT INTO ${schema}.credits VALUES (-1)`).catch(() => {});
    expect(await call((client) => client.query(insert).then(() => bad(client)))).toMatchObject(failed("is aborted"));
    const outcome = await call(async (client) => {
      await client.query("SET CONSTRAINTS ALL IMMEDIATE");
      await client.query("SAVEPOINT maybe");
      await bad(client);
      await client.query("ROLLBACK TO maybe");
      await client.query(insert);
    });
    expect([outcome.status, await credits()]).toEqual(["succeeded", [5]]);
  });

  test("fails on a constraint that is checked at the commit", async () => {
    const { call, insert, credits, schema } = await openBank();
    await pool.query(`ALTER TABLE ${schema}.credits ADD UNIQUE (cents) INITIALLY DEFERRED`);
    expect(await call((client) => client.query(insert).then(() => client.query(insert)))).toMatchObject(
      failed("duplicate key"),
    );
    expect(await credits()).toEqual([]);
  });

  test("works with Drizzle, whose own transaction is caught", async () => {
    const { call, credits, schema } = await openBank();
    const table = pgSchema(schema).table("credits", { cents: integer() });
    const add = (db, cents) => db.insert(table).values({ cents }).returning();
    expect(await call((client) => add(drizzle({ client }), 7))).toMatchObject({ result: [{ cents: 7 }] });
    expect(await call((client) => add(drizzle({ client }), -7))).toMatchObject(failed("violates check constraint"));
    expect(await call((client) => drizzle({ client }).transaction((db) => add(db, 8)))).toMatchObject(
      failed("ended its own transaction"),
    );
    expect(await credits()).toEqual([7]);
  });

  test("is tried again after a serialization failure, three times at most", async () => {
    const { call, schema, run } = await openBank();
    const raise = `UPDATE ${schema}.account SET balance = balance + 1 RETURNING balance`;
    const losing = (races: number) =>
      vi.fn(async (client, _args, { fence }) => {
        await client.query(`SELECT FROM ${schema}.account`);
        if (fence <= races) await pool.query(raise);
        return (await drizzle({ client }).execute(sql.raw(raise))).rows[0];
      });
    expect(await call(losing(2), { isolation: "serializable" })).toMatchObject({ result: { balance: 3 } });

    const always = losing(Infinity);
    expect(await call(always, { isolation: "serializable" })).toMatchObject({ status: "failed" });
    expect([always.mock.calls.length, (await inspect(run)).status]).toEqual([3, "READY"]);
  });

  test.each([
    ["its body", "INSERT INTO test_", 2],
    ["its commit", ".prove(", 1],
  ])("commits once when the connection is cut at %s", async (_, text, attempt) => {
    const proxy = await startProxy(postgres);
    onTestFinished(() => proxy.stop());
    const { schema, run, credits } = await openBank();
    const credit = creditTool(newPool({ connectionString: proxy.url }), { schema });
    await callTool(run, credit, { cents: 1 });
    const swallowed = proxy.swallowReply(text);
    expect(await callTool(run, credit, { cents: 2 })).toMatchObject({ result: { cents: 2, attempt } });
    await swallowed;
    expect(await credits()).toEqual([1, 2]);
  });

  test("that hangs gives up its connection and its locks at its timeout", async () => {
    const { call, schema } = await openBank(newPool({ max: 1 }));
    const outcome = await call(
      async (client, _args, { fence }) => {
        const { rows } = await client.query(`UPDATE ${schema}.account SET balance = balance + 1 RETURNING balance`);
        return fence === 1 ? new Promise(() => {}) : rows[0];
      },
      { timeoutMs: 3_000 },
    );
    expect(outcome).toMatchObject({ status: "succeeded", result: { balance: 1 } });
  });

  test("fails, and blocks nothing, when its database is down", async () => {
    const { call, run } = await openBank(newPool({ connectionString: `postgres://a@127.0.0.1:${await freePort()}` }));
    expect(await call(() => expect.unreachable())).toMatchObject(failed("ECONNREFUSED"));
    expect((await inspect(run)).status).toBe("READY");
  });

  test("does not vouch for an attempt that was made before it was transactional", async () => {
    const { schema, insert, credits } = await openBank();
    const runtime = createRuntime({ store: memoryStore(), policy: allowAll, leaseMs: 3_000, settleMs: 0 });
    const run = openTrajectory(runtime, "r");
    const plain = defineTool({
      name: "credit",
      effect: "NON_IDEMPOTENT_WRITE",
      execute: () => pool.query(insert).then(() => Promise.reject(new Error("The reply was lost."))),
    });
    expect((await callTool(run, plain, { cents: 5 })).status).toBe("blocked");

    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + HOUR);
    onTestFinished(() => clock.mockRestore());
    const credit = creditTool(pool, { schema });
    await resume(run, { tools: [credit] });
    expect([(await callTool(run, credit, { cents: 5 })).status, await credits()]).toEqual(["blocked", [5]]);
  });

  test("gives a framework's guard its key, its timeout and its reconciler", () => {
    const key = ({ account }) => account;
    const tool = transactionalTool(pool, { name: "credit", key, timeoutMs: 5, execute() {} });
    expect(defineTool({ ...guardSettings(tool), name: "credit", execute: tool.execute })).toEqual(tool);
    expect(Object.keys(guardSettings(tool))).not.toContain("name");
  });

  test("commits a result that JSON cannot hold", async () => {
    const { call, insert, credits } = await openBank();
    const outcome = await call((client) => client.query(insert).then(() => 5n));
    expect([outcome.status, outcome.result, await credits()]).toEqual(["succeeded", 5n, [5]]);
  });

  test("works through PgBouncer, under a role that cannot change the schema", async ({ skip }) => {
    skip(!(await available("pgbouncer")));
    const [schema, role] = [newName(), newName()];
    await pool.query(`CREATE ROLE ${role} LOGIN PASSWORD 'secret'; ${bankSql(schema)};
      GRANT INSERT ON ${schema}.credits TO ${role}; ${schemaSql({ schema, grantTo: role })}`);
    const url = Object.assign(new URL(postgres.url), { username: role, password: "secret" }).href;
    const bouncer = await spawnPgBouncer({ ...postgres, url }, { poolSize: 2 });
    const pooled = newPool({ connectionString: bouncer.url });
    onTestFinished(() => pooled.end().then(bouncer.stop));
    const { run } = runOn(pooled, { schema });
    const credit = creditTool(pooled, { schema });
    const outcomes = await Promise.all([1, 2, 3, 4, 5, 5].map((cents) => callTool(run, credit, { cents })));
    expect(outcomes.map(({ result }) => result.cents)).toEqual([1, 2, 3, 4, 5, 5]);
    expect((await pool.query(`SELECT FROM ${schema}.credits`)).rowCount).toBe(5);
  });

  test.each(["the same schema", "another store"])("keeps a proof until its run is pruned, in %s", async (where) => {
    const bank = await openBank();
    const elsewhere = where === "another store";
    const runtime = elsewhere ? createRuntime({ store: memoryStore(), policy: allowAll }) : bank.runtime;
    const credit = creditTool(pool, bank);
    await callTool(openTrajectory(runtime, "old é/%", { tenant: "a/b" }), credit, { cents: 1 });
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 3 * HOUR);
    onTestFinished(() => clock.mockRestore());
    await callTool(openTrajectory(runtime, "new"), credit, { cents: 2 });
    expect(await pruneProofs(pool, runtime, { schema: bank.schema })).toEqual({ examined: 2, pruned: 0 });

    await pruneRuns(runtime, { olderThanMs: 2 * HOUR });
    if (elsewhere)
      expect(await pruneProofs(pool, runtime, { schema: bank.schema })).toEqual({ examined: 2, pruned: 1 });
    expect(await bank.proofs()).toEqual(["new"]);
  });
});
