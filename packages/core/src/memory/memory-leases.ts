import type { LeaseStore } from "../gate/lease-store.ts";
import type { Environment } from "../time/environment.ts";

type Holders = Map<string, { exclusive: boolean; expiresAt: number }>;

export function memoryLeases(environment: Environment): LeaseStore {
  const resources = new Map<string, Holders>();

  function liveHolders(resource: string): Holders {
    const holders: Holders = resources.get(resource) ?? new Map();
    for (const [holder, { expiresAt }] of holders) if (expiresAt <= environment.now()) holders.delete(holder);
    return holders;
  }

  return {
    async tryAcquire({ resource, holder, mode, limit, ttlMs }) {
      const holders = liveHolders(resource);
      const full = holders.size >= limit || [...holders.values()].some((lease) => lease.exclusive);
      if (full && !holders.has(holder)) return false;
      holders.set(holder, { exclusive: mode === "exclusive", expiresAt: environment.now() + ttlMs });
      resources.set(resource, holders);
      return true;
    },

    async renew(resource, holder, ttlMs) {
      const lease = liveHolders(resource).get(holder);
      if (lease) lease.expiresAt = environment.now() + ttlMs;
      return lease !== undefined;
    },

    async release(resource, holder) {
      const holders = liveHolders(resource);
      holders.delete(holder);
      if (holders.size === 0) resources.delete(resource);
    },
  };
}
