import type { LeaseStore } from "@onceward/core/adapter";
import type { Database } from "./database.ts";
import { bytes } from "./sql-text.ts";

const SWEEP_EVERY_MS = 60_000;

export function postgresLeases({ schema, query }: Database): LeaseStore {
  let sweptAt = -Infinity;

  async function lease(resource: string, holder: string, alone: boolean, limit: number, ttlMs: number) {
    const values = [bytes(resource), bytes(holder), alone, limit, ttlMs];
    const [row] = await query(`SELECT ${schema}.lease($1, $2, $3, $4, $5)`, values);
    return row?.[0] === "t";
  }

  /** Clears what crashed holders left on resources that nobody has asked for since. Nothing depends on it. */
  async function sweep(): Promise<void> {
    if (performance.now() - sweptAt < SWEEP_EVERY_MS) return;
    sweptAt = performance.now();
    await query(
      `DELETE FROM ${schema}.leases WHERE (resource, holder) IN (
         SELECT resource, holder FROM ${schema}.leases WHERE expires_at < now() LIMIT 1000 FOR UPDATE SKIP LOCKED
       )`,
    );
  }

  return {
    tryAcquire: ({ resource, holder, mode, limit, ttlMs }) =>
      lease(resource, holder, mode === "exclusive", limit, ttlMs),

    renew: (resource, holder, ttlMs) => lease(resource, holder, false, 0, ttlMs),

    async release(resource, holder) {
      await query(`DELETE FROM ${schema}.leases WHERE resource = $1 AND holder = $2`, [bytes(resource), bytes(holder)]);
      await sweep();
    },
  };
}
