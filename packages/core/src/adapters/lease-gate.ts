import { asStoreError, isOncewardError, OncewardError } from "../errors/onceward-error.ts";
import {
  type ConcurrencyGate,
  type GateLease,
  type GateRequest,
  type LeaseRequest,
  type LeaseStore,
  MAX_SHARED_HOLDERS,
} from "../ports/gate.ts";
import { withDeadline } from "../time/deadline.ts";
import { type Environment, systemEnvironment } from "../time/environment.ts";
import { GateQueue, type Waiter } from "./gate-queue.ts";

const MIN_DEADLINE_MS = 1_000;
const MAX_DEADLINE_MS = 10_000;

/**
 * Makes a gate from a lease store, by adding a bounded wait, a queue, back-off and renewal.
 *
 * @example
 * const store = { journal, gate: leaseGate({ tryAcquire, renew, release }), close };
 */
export function leaseGate(leases: LeaseStore, options: { environment?: Environment } = {}): ConcurrencyGate {
  if (typeof leases?.tryAcquire !== "function") {
    throw new OncewardError("invalid-config", "Pass leaseGate an object with tryAcquire, renew and release.");
  }
  const environment = options?.environment ?? systemEnvironment;
  const queues = new Map<string, GateQueue>();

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
        released ??= drop(lease, false).then(() => queues.get(queueName(lease))?.released());
        return released;
      },
    };
  }

  async function acquire(request: GateRequest): Promise<GateLease> {
    const lease = bidFor(request, environment.randomUUID());
    const name = queueName(lease);
    const waiter: Waiter = { giveUpAt: environment.now() + request.waitMs, signal: request.signal };
    let queue: GateQueue | undefined;
    try {
      for (let tries = 0; !request.signal?.aborted; tries++) {
        const askedAt = environment.now();
        try {
          if (await ask(lease, () => leases.tryAcquire(lease))) return hold(lease, askedAt, request.signal);
        } catch (thrown) {
          const error = asStoreError(thrown, "The lease store");
          if (!isOncewardError(error, "store-unavailable") || environment.now() >= waiter.giveUpAt) {
            // Only the reply may have been lost.
            void drop(lease, true);
            throw error;
          }
        }
        if (environment.now() >= waiter.giveUpAt) break;
        queue ??= queues.get(name) ?? new GateQueue(environment);
        queues.set(name, queue);
        await queue.wait(waiter, tries);
      }
      throw new OncewardError("gate-busy", `${request.resource} is still held by others. Try again later.`);
    } finally {
      queue?.leave(waiter);
      if (queue?.isEmpty) queues.delete(name);
    }
  }

  return { acquire };
}

/** Bids on other terms queue apart, since the store may have room for one and not for the other. */
const queueName = ({ mode, limit, resource }: LeaseRequest) => `${mode}/${limit}/${resource}`;

function bidFor({ resource, mode, limit = MAX_SHARED_HOLDERS, ttlMs }: GateRequest, holder: string): LeaseRequest {
  return { resource, holder, mode, limit: mode === "exclusive" ? 1 : limit, ttlMs };
}
