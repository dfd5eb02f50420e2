import type { Store } from "@onceward/core";
import type { Pool } from "pg";

/** A store, and a way past it to what it has stored. */
export interface Site {
  store: Store;
  /** On PostgreSQL, for transactional tools. */
  pool?: Pool;
  /** Closes the store, and reads its raw data with the database's own client. */
  dump(): Promise<Buffer>;
}

/** One kind of database, running. */
export interface Backend {
  /** A store on a copy of dumped data, or on none. Opening one may wipe the last. */
  open(dump?: Buffer): Promise<Site>;
  stop(): Promise<void>;
}

export const asJson = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
