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
