import type { Finding } from "@onceward/core/adapter";
import type { Pool } from "pg";
import { type Connection, withConnection } from "./connection.ts";
import type { SchemaOptions } from "./options.ts";
import { storeError } from "./postgres-error.ts";
import { DATA_TABLES, LAYOUT_VERSION } from "./schema/schema-sql.ts";
import { findLayout, noTables } from "./schema/set-up.ts";

type Verdict = [status: Finding["status"], message: string];
type Check = (connection: Connection, options: Required<SchemaOptions>) => Promise<Verdict>;

const firstRow = async ({ query }: Connection, sql: string) => (await query(sql))[0] ?? [];

/** Those of the store's tables for which the condition on `pg_class c` holds. */
async function tablesWhere({ query }: Connection, schema: string, condition: string): Promise<string[]> {
  const rows = await query(
    `SELECT c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
     WHERE n.nspname = $1 AND c.relname = ANY ($2) AND c.relkind IN ('r', 'p') AND (${condition}) ORDER BY 1`,
    [schema, DATA_TABLES],
  );
  return rows.flat();
}

const CHECKS: Record<string, Check> = {
  async reachability(connection) {
    const [version, database, user] = await firstRow(
      connection,
      "SELECT current_setting('server_version'), current_database(), current_user",
    );
    return ["ok", `PostgreSQL ${version}, database "${database}", as "${user}".`];
  },

  async schema(connection, { schema, create }) {
    if ((await findLayout(connection, schema)) !== "tables") {
      if (!create) throw noTables(schema);
      return ["warning", `The schema "${schema}" has none of Onceward's tables yet. The first call makes them.`];
    }
    const rights = ["SELECT", "INSERT", "UPDATE", "DELETE"].map((right) => `has_table_privilege(c.oid, '${right}')`);
    const usable = await tablesWhere(connection, schema, rights.join(" AND "));
    const others = DATA_TABLES.filter((table) => !usable.includes(table));
    if (others.length === 0) return ["ok", `The schema "${schema}" has layout ${LAYOUT_VERSION}.`];
    return [
      "error",
      `Missing, or not this role's to write: ${others.join(", ")}. Compare with schemaSql({ grantTo }).`,
    ];
  },

  async primary(connection) {
    const [isReplica, readOnly] = await firstRow(
      connection,
      "SELECT pg_is_in_recovery(), current_setting('transaction_read_only')",
    );
    if (isReplica === "t") return ["error", "This server is a read-only replica. Connect to the primary."];
    if (readOnly === "on") return ["error", "Transactions are read-only. Turn default_transaction_read_only off."];
    return ["ok", "This server is a primary, and takes writes."];
  },

  async durability(connection, { schema }) {
    const [fsync, fullPages] = await firstRow(
      connection,
      "SELECT current_setting('fsync'), current_setting('full_page_writes')",
    );
    const unlogged = await tablesWhere(connection, schema, "c.relpersistence <> 'p'");
    const problems = [
      ...(fsync === "on" ? [] : ["fsync is off, so a power cut loses acknowledged records. Turn it on."]),
      ...unlogged.map(
        (table) => `The table ${table} is unlogged, so a crash empties it. Run ALTER TABLE … SET LOGGED.`,
      ),
    ];
    if (problems.length > 0) return ["error", problems.join(" ")];
    if (fullPages === "on") return ["ok", "fsync is on, no table is unlogged, and each append commits synchronously."];
    return ["warning", "full_page_writes is off. Turn it on, unless the storage cannot tear a page."];
  },

  async replication(connection) {
    // A role without pg_monitor sees these rows, but not which of them are synchronous. Any role sees the setting.
    const [names, replicas] = await firstRow(
      connection,
      `SELECT current_setting('synchronous_standby_names'), count(*) FROM pg_stat_replication
       WHERE pid NOT IN (SELECT active_pid FROM pg_replication_slots WHERE slot_type = 'logical' AND active)`,
    );
    if (names)
      return ["ok", `Each commit waits for the standbys ${names}. Promote only one that has confirmed them all.`];
    if (replicas === "0") return ["ok", "No replica streams from this server."];
    return [
      "warning",
      "Replication is asynchronous. Promoting a replica that lags loses acknowledged records, and their tools can run " +
        "again. Set synchronous_standby_names.",
    ];
  },
};

export async function diagnose(pool: Pool, options: Required<SchemaOptions>): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [check, judge] of Object.entries(CHECKS)) {
    const [status, message] = await withConnection(pool, (connection) => judge(connection, options)).catch(
      (thrown): Verdict => ["error", storeError(thrown).message],
    );
    findings.push({ check, status, message });
    if (check === "reachability" && status === "error") break;
  }
  return findings;
}
