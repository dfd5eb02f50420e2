import type { LeaseStore } from "@onceward/core/adapter";
import type { Connection } from "./connection.ts";

const SWEEP_EVERY_MS = 60_000;

export function sqliteLeases({ prepare, write }: Connection): LeaseStore {
  const selectRivals = prepare<{ mode: string }>("SELECT mode FROM leases WHERE resource = ? AND expires_at > ?");
  const insert = prepare("REPLACE INTO leases (resource, holder, mode, expires_at) VALUES (?, ?, ?, ?)");
  const extend = prepare("UPDATE leases SET expires_at = ? WHERE resource = ? AND holder = ? AND expires_at > ?");
  const remove = prepare("DELETE FROM leases WHERE resource = ? AND holder = ?");
  const removeExpired = prepare("DELETE FROM leases WHERE expires_at <= ?");
  let sweptAt = 0;

  /** Clears what crashed holders left behind. Nothing depends on it: an expired row counts for nothing. */
  function sweep(now: number): void {
    if (now - sweptAt < SWEEP_EVERY_MS) return;
    sweptAt = now;
    removeExpired.run(now);
  }

  function renewNow(resource: string, holder: string, ttlMs: number, now: number): boolean {
    return extend.run(Math.ceil(now + ttlMs), resource, holder, now).changes > 0;
  }

  // The clock is read inside each transaction, after any wait for the lock.
  return {
    tryAcquire: ({ resource, holder, mode, limit, ttlMs }) =>
      write(() => {
        const now = Date.now();
        sweep(now);
        if (renewNow(resource, holder, ttlMs, now)) return true;
        const rivals = selectRivals.all(resource, now);
        if (rivals.length >= limit || rivals.some((rival) => rival.mode === "exclusive")) return false;
        insert.run(resource, holder, mode, Math.ceil(now + ttlMs));
        return true;
      }),

    renew: (resource, holder, ttlMs) => write(() => renewNow(resource, holder, ttlMs, Date.now())),

    release: (resource, holder) => write(() => void remove.run(resource, holder)),
  };
}
