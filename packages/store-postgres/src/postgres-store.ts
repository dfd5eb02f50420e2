import { type DiagnosableStore, leaseGate } from "@onceward/core/adapter";
import type { Pool } from "pg";
import { openDatabase } from "./database.ts";
import { diagnose } from "./diagnose.ts";
import { appendBatch } from "./journal/append-batch.ts";
import { appendQueue } from "./journal/append-queue.ts";
import { postgresJournal } from "./journal/postgres-journal.ts";
import { checkedSchemaOptions, checkPool, refuseUnknown, type SchemaOptions } from "./options.ts";
import { postgresLeases } from "./postgres-leases.ts";

/** Where {@link postgresStore} keeps its records. */
export interface PostgresStoreOptions extends SchemaOptions {
  /** A `pg.Pool` on the primary. It stays yours: closing the store does not end it. */
  pool: Pool;
}

/**
 * A journal and a gate in one PostgreSQL schema, which any number of machines can share. It connects, and makes its
 * tables, at its first use. `close()` waits for the appends that are under way.
 *
 * @example
 * const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
 * const runtime = createRuntime({ store: postgresStore({ pool }), policy });
 */
export function postgresStore(options: PostgresStoreOptions): DiagnosableStore {
  const { pool, schema, create, ...rest } = options ?? {};
  checkPool("postgresStore", pool);
  refuseUnknown("postgresStore", rest);
  const where = checkedSchemaOptions("postgresStore", { schema, create });

  const database = openDatabase(pool, where);
  const appends = appendQueue((batch) => appendBatch(database, batch));
  return {
    journal: postgresJournal(database, appends),
    gate: leaseGate(postgresLeases(database)),
    diagnose: () => diagnose(pool, where),
    close: appends.drain,
  };
}
