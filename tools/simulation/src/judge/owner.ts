// What the worker that started an attempt knew, and could do about it. Times are true ones.
import { LEASE_MS, RENEWAL_BOUND_MS } from "../settings.ts";
import type { Invocation } from "./ledger.ts";
import type { LoggedAttempt } from "./log.ts";

/** At that time, a live runtime knew that this tool was running, and had not yet reached the bound on renewing. */
export function isOwedLease({ host, abortedAt = Infinity, endedAt = Infinity }: Invocation, at: number): boolean {
  return host.isAlive && at < endedAt && at < abortedAt + RENEWAL_BOUND_MS;
}

/** For a whole lease before that time, the owner was neither frozen nor cut off from the attempt's run. */
export function isInTouch({ host, run }: LoggedAttempt, at: number): boolean {
  return host.outOfTouchUntil < at - LEASE_MS && !(host.isRelease1 && run.isTooNew);
}

/** Release 1 stops renewing one lease after an abort. This lease was kept for that long, and so lapsed by that rule. */
export function wasDroppedByRelease1({ host, invocation, expiresAt }: LoggedAttempt): boolean {
  if (!host.isRelease1 || invocation?.abortedAt === undefined) return false;
  const stoppedAt = invocation.abortedAt + LEASE_MS;
  const couldRenew = host.outOfTouchUntil < invocation.abortedAt - LEASE_MS;
  return expiresAt - host.skewMs >= stoppedAt || !couldRenew;
}
