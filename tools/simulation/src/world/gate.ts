import type { ConcurrencyGate } from "@onceward/core/adapter";
import { type Host, never } from "./host.ts";
import { request } from "./network.ts";

/** Core's lease gate over shared leases. Broken, it admits everyone, drops leases, hangs and throws. */
export function gateFor(host: Host): ConcurrencyGate {
  const { world } = host;
  const { leases, clock } = world;

  function holdersOf(resource: string): Map<string, number> {
    const holders = leases.get(resource) ?? new Map<string, number>();
    for (const [holder, expiresAt] of holders) if (expiresAt <= clock.now) holders.delete(holder);
    leases.set(resource, holders);
    return holders;
  }

  function breaks(probability: number): boolean {
    const isBroken = world.strikes("broken-gate", probability);
    host.wasDisturbed ||= isBroken;
    return isBroken;
  }

  const gate = host.core.leaseGate(
    {
      tryAcquire: ({ resource, holder, limit, ttlMs }) =>
        request(host, "gate", () => {
          const holders = holdersOf(resource);
          if (holders.size >= limit && !holders.has(holder) && !breaks(0.7)) return false;
          holders.set(holder, clock.now + ttlMs);
          return true;
        }),
      renew: (resource, holder, ttlMs) =>
        request(host, "gate", () => {
          const holders = holdersOf(resource);
          if (!holders.has(holder) || breaks(0.2)) return false;
          world.ledger.gateRenewedAt = clock.now;
          holders.set(holder, clock.now + ttlMs);
          return true;
        }),
      release: (resource, holder) => request(host, "gate", () => void holdersOf(resource).delete(holder)),
    },
    { environment: host.environment() },
  );

  const misbehave = () => (world.random.chance(0.5) ? never() : Promise.reject(new Error("the gate is broken")));
  return {
    async acquire(wanted) {
      if (breaks(0.1)) return misbehave();
      const lease = await gate.acquire(wanted);
      return {
        signal: lease.signal,
        release: () => lease.release().then(() => (breaks(0.3) ? misbehave() : undefined)),
      };
    },
  };
}
