import { OncewardError } from "@onceward/core";
import type { Connection } from "../connection.ts";
import type { SchemaOptions } from "../options.ts";
import { identifier } from "../sql-text.ts";
import { LOCK_SPACE } from "./lease-sql.ts";
import { contentSql, LAYOUT_VERSION } from "./schema-sql.ts";

/** How long a worker that freezes inside one of the store's own transactions can hold up the others. */
export const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s'";

/** What there is of the store. Refuses a layout that this release does not know, and changes nothing. */
export async function findLayout({ query }: Connection, schema: string): Promise<"nothing" | "schema" | "tables"> {
  const [found] = await query(
    `SELECT c.oid IS NOT NULL FROM pg_namespace n
     LEFT JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = 'layout' WHERE n.nspname = $1`,
    [schema],
  );
  if (found?.[0] !== "t") return found ? "schema" : "nothing";

  const [row] = await query(`SELECT max(version) FROM ${identifier(schema)}.layout`);
  const version = Number(row?.[0]);
  if (version === LAYOUT_VERSION) return "tables";
  if (version > LAYOUT_VERSION) {
    throw new OncewardError(
      "format-too-new",
      `The schema "${schema}" has layout ${version}, and this release knows ${LAYOUT_VERSION}. Upgrade @onceward/store-postgres.`,
    );
  }
  throw new OncewardError(
    "store-misconfigured",
    `The table "${schema}".layout names no version of Onceward's. If a dump without data made it, insert the version ${LAYOUT_VERSION}.`,
  );
}

export function noTables(schema: string): OncewardError {
  return new OncewardError(
    "store-misconfigured",
    `The schema "${schema}" has none of Onceward's tables. Check the database and the schema, or run the SQL of schemaSql().`,
  );
}

/** Makes the tables unless they are there, however many workers do so at once. */
export async function setUp(connection: Connection, { schema, create }: Required<SchemaOptions>): Promise<void> {
  if ((await findLayout(connection, schema)) === "tables") return;
  if (!create) throw noTables(schema);

  const { query } = connection;
  // `IF NOT EXISTS` does not hold against a rival that has yet to commit.
  await query(`${BEGIN}; SELECT pg_advisory_xact_lock(${LOCK_SPACE}, 0)`);
  const found = await findLayout(connection, schema);
  // Even with `IF NOT EXISTS`, this needs a right on the database that the owner of a ready schema may lack.
  if (found === "nothing") await query(`CREATE SCHEMA ${identifier(schema)}`);
  await query(`${found === "tables" ? "" : contentSql(identifier(schema))} COMMIT`);
}
