import { freePort } from "@onceward-dev/services";
import pg from "pg";
import { describe, expect, test } from "vitest";
import { postgresStore, schemaSql } from "../src/index.ts";
import { newName, newPool, postgres, recordsOf } from "./server.ts";

const coded = (code: string, message = "") => ({ code, message: expect.stringContaining(message) });
const statuses = async (store) => Object.fromEntries((await store.diagnose()).map((each) => [each.check, each.status]));

test.each([
  ["no options", () => postgresStore(), "pass a pool"],
  ["a client for a pool", () => postgresStore({ pool: new pg.Client() }), "pass a pool"],
  ["a misspelt option", () => postgresStore({ pool: new pg.Pool(), shema: "a" }), "`shema` is not an option"],
  ["SQL for a schema", () => postgresStore({ pool: new pg.Pool(), schema: 'a"; --$$' }), "name the schema"],
  ["a name that the server would cut", () => schemaSql({ schema: "s".repeat(64) }), "name the schema"],
])("%s is refused at once", (_, open, message) => {
  expect(open).toThrow(expect.objectContaining(coded("invalid-config", message)));
});

test("a server that is down is an outage, and one finding", async () => {
  const store = postgresStore({ pool: newPool({ connectionString: `postgres://ann@127.0.0.1:${await freePort()}` }) });
  await expect(store.journal.append("s", 0, "r", false)).rejects.toMatchObject(coded("store-unavailable", "REFUSED"));
  expect(await statuses(store)).toEqual({ reachability: "error" });
});

describe.skipIf(!postgres)("on PostgreSQL", () => {
  const owner = newPool();
  const poolOf = (username: string) =>
    newPool({ connectionString: Object.assign(new URL(postgres.url), { username, password: "secret" }).href });
  async function newRole() {
    const role = newName();
    await owner.query(`CREATE ROLE ${role} LOGIN PASSWORD 'secret'`);
    return role;
  }

  test("workers that start together make the tables once", async () => {
    const schema = `Mixed-${newName()}`;
    const stores = Array.from({ length: 16 }, () => postgresStore({ pool: newPool({ max: 1 }), schema }));
    const answers = await Promise.all(stores.map(({ journal }, index) => journal.append("s", 0, `${index}`, true)));
    expect(answers.filter((answer) => answer === "appended")).toHaveLength(1);
    expect(await recordsOf(stores[0], "s")).toEqual([`${answers.indexOf("appended")}`]);
  });

  test("a role with no right to change the schema works on tables from schemaSql, once they are there", async () => {
    const [schema, role] = [newName(), await newRole()];
    const store = postgresStore({ pool: poolOf(role), schema });
    await expect(store.journal.append("s", 0, "r", true)).rejects.toMatchObject(
      coded("store-misconfigured", "schemaSql"),
    );

    await owner.query(schemaSql({ schema, grantTo: role }));
    for (const position of [0, 1, 2]) expect(await store.journal.append("s", position, "r", true)).toBe("appended");
    await store.journal.prune("s", 2, "gone");
    expect(await recordsOf(store, "s")).toEqual(["gone", "r"]);
    await (await store.gate.acquire({ resource: "r", mode: "exclusive", ttlMs: 9_000, waitMs: 0 })).release();
    expect(new Set(Object.values(await statuses(store)))).toEqual(new Set(["ok"]));

    await owner.query(`REVOKE DELETE ON ${schema}.leases FROM ${role}`);
    expect(await store.diagnose()).toContainEqual({
      check: "schema",
      status: "error",
      message: expect.stringContaining("leases"),
    });
  });

  test("the owner of a ready schema needs no right on the database", async () => {
    const [schema, role] = [newName(), await newRole()];
    await owner.query(`CREATE SCHEMA ${schema} AUTHORIZATION ${role}`);
    expect(await postgresStore({ pool: poolOf(role), schema }).journal.append("s", 0, "r", true)).toBe("appended");
  });

  test("diagnose, and a store with create: false, make nothing", async () => {
    const schema = newName();
    expect(await statuses(postgresStore({ pool: owner, schema }))).toMatchObject({ schema: "warning" });
    const store = postgresStore({ pool: owner, schema, create: false });
    await expect(recordsOf(store, "s")).rejects.toMatchObject(coded("store-misconfigured", schema));
    expect((await owner.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema])).rowCount).toBe(0);
  });

  test("an application's table of the same name is left alone", async () => {
    const schema = newName();
    await owner.query(`CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.leases (flat text)`);
    const store = postgresStore({ pool: owner, schema });
    await expect(recordsOf(store, "s")).rejects.toMatchObject(coded("store-misconfigured", "a schema of its own"));
    expect((await owner.query("SELECT FROM pg_tables WHERE schemaname = $1", [schema])).rowCount).toBe(1);
  });

  test("a later layout is refused", async () => {
    const schema = newName();
    await owner.query(`${schemaSql({ schema })} UPDATE ${schema}.layout SET version = 2`);
    await expect(recordsOf(postgresStore({ pool: owner, schema }), "s")).rejects.toMatchObject(coded("format-too-new"));
  });

  test("tables that are dropped under a store are not made again, empty", async () => {
    const schema = newName();
    const store = postgresStore({ pool: owner, schema });
    await store.journal.append("s", 0, "r", true);
    await owner.query(`DROP SCHEMA ${schema} CASCADE`);
    await expect(store.journal.append("s", 0, "r", true)).rejects.toMatchObject(coded("store-misconfigured"));
  });

  test("diagnose names an unlogged table", async () => {
    const schema = newName();
    await owner.query(`${schemaSql({ schema })} ALTER TABLE ${schema}.records SET UNLOGGED`);
    expect(await postgresStore({ pool: owner, schema }).diagnose()).toContainEqual({
      check: "durability",
      status: "error",
      message: expect.stringContaining("records is unlogged"),
    });
  });

  test("closing waits for appends, and leaves the pool open", async () => {
    const [pool, schema] = [newPool(), newName()];
    const store = postgresStore({ pool, schema });
    const appends = Array.from({ length: 500 }, (_, index) => store.journal.append(`s${index}`, 0, "r", false));
    await store.close();
    expect((await pool.query(`SELECT FROM ${schema}.records`)).rowCount).toBe(500);
    await Promise.all([...appends, pool.end()]);
    await expect(recordsOf(store, "s0")).rejects.toMatchObject(coded("store-misconfigured", "The pool has ended"));
  });
});
