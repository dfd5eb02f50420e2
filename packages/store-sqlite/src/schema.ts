import { OncewardError } from "@onceward/core";
import type { Database } from "./driver.ts";
import { transactionsOn } from "./transaction.ts";

/** "Once" in ASCII. */
const APPLICATION_ID = 0x4f6e6365;
export const SCHEMA_VERSION = 1;

// Records have a rowid, so that a commit writes them side by side at the end of the table whatever their streams.
const SCHEMA = `
  CREATE TABLE records (
    stream TEXT NOT NULL,
    position INTEGER NOT NULL,
    record TEXT,
    UNIQUE (stream, position)
  ) STRICT;
  CREATE TABLE open_streams (stream TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TABLE leases (
    resource TEXT NOT NULL,
    holder TEXT NOT NULL,
    mode TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (resource, holder)
  ) STRICT, WITHOUT ROWID;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${SCHEMA_VERSION};
`;

// One statement is one snapshot, so it cannot see half of what a rival is creating.
const IDENTITY = `
  SELECT application_id AS application, user_version AS version, (SELECT min(tbl_name) FROM sqlite_schema) AS someTable
  FROM pragma_application_id, pragma_user_version
`;

/** True for a store, and false for an empty database. Refuses anything else, and changes nothing. */
export function hasSchema(database: Pick<Database, "prepare">, path: string): boolean {
  const { application, version, someTable } =
    database.prepare<{ application: number; version: number; someTable: string | null }>(IDENTITY).get() ?? {};
  if (application === APPLICATION_ID && version === SCHEMA_VERSION) return true;
  if (application === 0 && version === 0 && someTable === null) return false;
  if (application === APPLICATION_ID && version !== undefined && version > SCHEMA_VERSION) {
    throw new OncewardError(
      "format-too-new",
      `${path} has schema version ${version}, and this release knows ${SCHEMA_VERSION}. Upgrade @onceward/store-sqlite.`,
    );
  }
  const evidence = someTable ? `it has a table "${someTable}"` : `application id ${application}, version ${version}`;
  throw new OncewardError(
    "store-misconfigured",
    `${path} is another application's database (${evidence}). Give the store a file of its own.`,
  );
}

/** Creates the schema, unless a rival process has just done so. */
export function createSchema(database: Database, path: string): void {
  transactionsOn(database)(() => {
    if (!hasSchema(database, path)) database.exec(SCHEMA);
  });
}
