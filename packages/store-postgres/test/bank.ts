import { allowAll, createRuntime, openTrajectory } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { postgresStore, transactionalTool } from "../src/index.ts";

/** Only a final answer from the reconciler can unblock a call within a test's time. */
const SETTLE_MS = 3_600_000;

export const bankSql = (schema: string) => `CREATE SCHEMA ${schema};
  CREATE TABLE ${schema}.credits (cents int CHECK (cents > 0), attempt int);
  CREATE TABLE ${schema}.account AS SELECT 0 AS balance`;

/** A worker's view of one run, on a journal in the same schema or in a SQLite file. */
export function runOn(pool, { schema, path, leaseMs }) {
  const store = path ? sqliteStore({ path }) : postgresStore({ pool, schema });
  const runtime = createRuntime({ store, policy: allowAll, leaseMs, settleMs: SETTLE_MS });
  return { store, runtime, run: openTrajectory(runtime, "ticket 7/%") };
}

export function creditTool(pool, { schema, locks, idleTimeoutMs }) {
  return transactionalTool(pool, {
    name: "credit",
    schema,
    idleTimeoutMs,
    async execute(client, { cents }, { fence }) {
      if (locks) await client.query(`UPDATE ${schema}.account SET balance = balance + $1`, [cents]);
      await client.query(`INSERT INTO ${schema}.credits VALUES ($1, $2)`, [cents, fence]);
      return { cents, attempt: fence };
    },
  });
}
