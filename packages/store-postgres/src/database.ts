import type { Pool } from "pg";
import { type Connection, type Row, withConnection } from "./connection.ts";
import type { SchemaOptions } from "./options.ts";
import { RAISED, sqlState, storeError } from "./postgres-error.ts";
import { BEGIN, setUp } from "./schema/set-up.ts";
import { identifier } from "./sql-text.ts";

/** Onceward's schema, on the caller's pool. It keeps nothing in a session, so it works through a transaction pooler. */
export interface Database {
  /** The schema's name, quoted for SQL. */
  schema: string;
  /** Resolves once the tables are there. */
  ready(): Promise<void>;
  /** Runs one statement as its own transaction. Rejects with a coded error, whose `cause` is the driver's. */
  query(text: string, values?: unknown[]): Promise<Row[]>;
}

export function openDatabase(pool: Pool, options: Required<SchemaOptions>): Database {
  let settingUp: Promise<void> | undefined;
  let isDefaultStricter = false;

  function ready(): Promise<void> {
    settingUp ??= withConnection(pool, (connection) => setUp(connection, options)).catch((thrown) => {
      settingUp = undefined;
      throw storeError(thrown);
    });
    return settingUp;
  }

  /** Naming the level costs two more round trips, so it is done only once a function has asked for it. */
  async function atReadCommitted({ query }: Connection, text: string, values?: unknown[]): Promise<Row[]> {
    if (!isDefaultStricter) {
      try {
        return await query(text, values);
      } catch (thrown) {
        if (sqlState(thrown) !== RAISED.notReadCommitted) throw thrown;
        isDefaultStricter = true;
      }
    }
    await query(BEGIN);
    const rows = await query(text, values);
    await query("COMMIT");
    return rows;
  }

  return {
    schema: identifier(options.schema),
    ready,
    async query(text, values) {
      await ready();
      try {
        return await withConnection(pool, (connection) => atReadCommitted(connection, text, values));
      } catch (thrown) {
        throw storeError(thrown);
      }
    },
  };
}
