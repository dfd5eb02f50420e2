import type { ExecutionConcurrency } from "../control/concurrency.ts";

/** One holder's bid for a resource. */
export interface LeaseRequest {
  /** Any well-formed text of up to 900 UTF-8 bytes. */
  resource: string;
  /** Unique to this bid. */
  holder: string;
  mode: ExecutionConcurrency;
  /** How many may hold the resource at once: from 1 to `MAX_SHARED_HOLDERS`, and 1 for `exclusive`. */
  limit: number;
  ttlMs: number;
}

/** What an adapter implements for `leaseGate`, which adds waiting, renewal and back-off. No method waits for a rival. */
export interface LeaseStore {
  /**
   * False when live holders leave no room. A holder that asks again, as after a lost reply, gets true. It may ask while
   * its earlier bid is still unanswered, and the failure of that one must not drop the lease.
   */
  tryAcquire(lease: LeaseRequest): Promise<boolean>;
  /** Extends a live lease to `ttlMs` from now. False when it has expired or was released. */
  renew(resource: string, holder: string, ttlMs: number): Promise<boolean>;
  /** Drops this holder's lease only. An expired or unknown lease is no error. */
  release(resource: string, holder: string): Promise<void>;
}
