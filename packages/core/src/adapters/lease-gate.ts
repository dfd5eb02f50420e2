import { asStoreError, isOncewardError, OncewardError } from "../errors/onceward-error.ts";
import {
  type ConcurrencyGate,
  type GateLease,
  type GateRequest,
  type LeaseRequest,
  type LeaseStore,
  MAX_SHARED_HOLDERS,
} from "../ports/gate.ts";
import { backoffMs, sleep, withDeadline } from "../time/deadline.ts";
import { type Environment, systemEnvironment } from "../time/environment.ts";

const MAX_POLL_MS = 250;
const MIN_DEADLINE_MS = 1_000;
const MAX_DEADLINE_MS = 10_000;

/**
 * Makes a gate from a lease store, by adding a bounded wait, back-off and renewal.
 *
 * @example
 * const store = { journal, gate: leaseGate({ tryAcquire, renew, release }), close };
 */
export function leaseGate(leases: LeaseStore, options: { environment?: Environment } = {}): ConcurrencyGate {
  if (typeof leases?.tryAcquire !== "function") {
    throw new OncewardError("invalid-config", "Pass leaseGate an object with tryAcquire, renew and release.");
  }
  const environment = options?.environment ?? systemEnvironment;

  async function ask<T>({ ttlMs }: LeaseRequest, work: () => Promise<T>, background = false): Promise<T> {
    const deadlineMs = Math.min(Math.max(ttlMs, MIN_DEADLINE_MS), MAX_DEADLINE_MS);
    return withDeadline(environment, deadlineMs, "The lease store", work(), background);
  }

  // A lease that cannot be released expires by itself.
  const drop = (lease: LeaseRequest, background: boolean) =>
    ask(lease, () => leases.release(lease.resource, lease.holder), background).catch(() => {});

  function hold(lease: LeaseRequest, grantedAt: number, stopRenewing: AbortSignal | undefined): GateLease {
    const lost = new AbortController();
    const lose = () => lost.abort(new OncewardError("gate-busy", `The lease on ${lease.resource} was lost.`));
    const expireAfter = (askedAt: number) =>
      environment.setTimer(lose, askedAt + lease.ttlMs - environment.now(), true);
    let released: Promise<void> | undefined;
    let cancelExpiry = expireAfter(grantedAt);
    let cancelRenewal = environment.setTimer(renew, lease.ttlMs / 3, true);

    async function renew() {
      if (lost.signal.aborted || stopRenewing?.aborted) return;
      const askedAt = environment.now();
      const renewal = ask(lease, () => leases.renew(lease.resource, lease.holder, lease.ttlMs), true);
      const renewed = await renewal.catch(() => undefined);
      if (released) return;
      if (renewed === false) return lose();
      if (renewed) {
        cancelExpiry();
        cancelExpiry = expireAfter(askedAt);
      }
      cancelRenewal = environment.setTimer(renew, lease.ttlMs / (renewed ? 3 : 10), true);
    }

    return {
      signal: lost.signal,
      release() {
        cancelExpiry();
        cancelRenewal();
        released ??= drop(lease, false);
        return released;
      },
    };
  }

  return {
    async acquire(request) {
      const lease = bidFor(request, environment.randomUUID());
      const giveUpAt = environment.now() + request.waitMs;
      for (let tries = 0; !request.signal?.aborted; tries++) {
        const askedAt = environment.now();
        try {
          if (await ask(lease, () => leases.tryAcquire(lease))) return hold(lease, askedAt, request.signal);
        } catch (thrown) {
          const error = asStoreError(thrown, "The lease store");
          if (!isOncewardError(error, "store-unavailable") || environment.now() >= giveUpAt) {
            // Only the reply may have been lost.
            void drop(lease, true);
            throw error;
          }
        }
        const leftMs = giveUpAt - environment.now();
        if (leftMs <= 0) break;
        await sleep(environment, Math.min(backoffMs(environment, tries, MAX_POLL_MS), leftMs), request);
      }
      throw new OncewardError("gate-busy", `${request.resource} is still held by others. Try again later.`);
    },
  };
}

function bidFor({ resource, mode, limit = MAX_SHARED_HOLDERS, ttlMs }: GateRequest, holder: string): LeaseRequest {
  return { resource, holder, mode, limit: mode === "exclusive" ? 1 : limit, ttlMs };
}
