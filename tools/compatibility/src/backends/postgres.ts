import { postgresStore, schemaSql } from "@onceward/store-postgres";
import { spawnPostgres } from "@onceward-dev/services";
import pg from "pg";
import { asJson, type Backend } from "./backend.ts";

/** The SQL that made the schema then, and each table's rows. */
interface Dump {
  schema: string;
  tables: Record<string, object[]>;
}

/** The server is its own, so the schema keeps its default name. */
export async function postgresBackend(): Promise<Backend> {
  const server = await spawnPostgres();
  const pool = new pg.Pool({ connectionString: server.url });
  return {
    async open(dump) {
      await pool.query("DROP SCHEMA IF EXISTS onceward CASCADE");
      if (dump) await restore(pool, JSON.parse(String(dump)));
      const store = postgresStore({ pool, create: !dump });
      return {
        store,
        pool,
        async dump() {
          await store.close();
          return asJson({ schema: schemaSql(), tables: await tablesOf(pool) } satisfies Dump);
        },
      };
    },
    stop: () => pool.end().then(server.stop),
  };
}

async function tablesOf(pool: pg.Pool): Promise<Dump["tables"]> {
  const tables: Dump["tables"] = {};
  const names = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = 'onceward' ORDER BY 1");
  for (const { tablename } of names.rows) {
    const { rows } = await pool.query(`SELECT to_json(t) AS row FROM onceward.${tablename} t`);
    tables[tablename] = rows.map(({ row }) => row);
  }
  return tables;
}

async function restore(pool: pg.Pool, { schema, tables }: Dump): Promise<void> {
  await pool.query(schema);
  for (const [name, rows] of Object.entries(tables)) {
    const table = `onceward.${name}`;
    await pool.query(`TRUNCATE ${table}`);
    await pool.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
      JSON.stringify(rows),
    ]);
  }
}
