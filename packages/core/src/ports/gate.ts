/** `shared`: up to a limit of holders at once. `exclusive`: alone, with no shared holder either. */
export type ExecutionConcurrency = "shared" | "exclusive";

/** The most holders that can share one resource, and the default `limit`. */
export const MAX_SHARED_HOLDERS = 64;

/** What a caller asks of a {@link ConcurrencyGate}. */
export interface GateRequest {
  resource: string;
  mode: ExecutionConcurrency;
  /** For `shared`: how many may hold the resource at once, from 1 to 64. Default 64. */
  limit?: number;
  /** How long the lease outlives a holder that has stopped renewing it. */
  ttlMs: number;
  /** How long to wait for a busy resource. With 0 the gate tries once. */
  waitMs: number;
  /** Aborting it ends the wait or, once the lease is held, its renewal. */
  signal?: AbortSignal;
}

/** A held resource. It renews itself until it is released. */
export interface GateLease {
  /** Aborts when the lease is lost, or can no longer be confirmed. */
  signal: AbortSignal;
  /** Safe to repeat, and never takes the resource from a later holder. */
  release(): Promise<void>;
}

/** Limits how many tools work on a resource at once. No guarantee against a repeated effect rests on it. */
export interface ConcurrencyGate {
  /** Rejects with `gate-busy` when the wait ends first, or with the store's error when it cannot be asked. */
  acquire(request: GateRequest): Promise<GateLease>;
}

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

/** A gate lease as a call holds it, for one attempt. */
export interface HeldGate {
  readonly lost: AbortSignal;
  stopRenewing(): void;
  /** Never rejects. */
  release(): Promise<void>;
}
