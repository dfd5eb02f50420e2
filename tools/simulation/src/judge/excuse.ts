// The only second effects that are no violation. Times are true ones, and every duration is a configured one.
import { has, LEASE_MS, RETRY_REACH_MS, SETTLE_MS } from "../settings.ts";
import type { Effect, Ledger, Lookup } from "./ledger.ts";
import type { LoggedAttempt } from "./log.ts";
import { isInTouch, isOwedLease, wasDroppedByRelease1 } from "./owner.ts";

/** How it is counted. */
export type Excuse = [group: "excused" | "release 1", reason: string];

/** How things stood when an attempt was recorded as not applied. */
export interface WriteOff {
  lookup: Lookup;
  leaseEndedAt: number;
  /** A live runtime knew that the tool was running, and either gave the answer itself or could have prevented it. */
  wasKnownToRun: boolean;
  /** The owner was frozen or cut off from the journal at some time after its last renewal. */
  wasOutOfTouch: boolean;
  /** Release 1 let the lease lapse after an abort, or cleared a tool that it was running itself. */
  isFaultOfRelease1: boolean;
}

export function writeOffOf(attempt: LoggedAttempt, lookup: Lookup, now: number): WriteOff {
  const { host, invocation } = attempt;
  const leaseEndedAt = attempt.expiresAt - host.skewMs;
  const isOwnAnswer = lookup.host === host;
  return {
    lookup,
    leaseEndedAt,
    wasKnownToRun:
      invocation !== undefined &&
      (isOwnAnswer ? isOwedLease(invocation, lookup.at) : isOwedLease(invocation, now) && isInTouch(attempt, now)),
    wasOutOfTouch: !isInTouch(attempt, leaseEndedAt),
    isFaultOfRelease1: wasDroppedByRelease1(attempt) || (isOwnAnswer && host.isRelease1),
  };
}

export function excuseFor(ledger: Ledger, effect: Effect, attempt: LoggedAttempt, writeOff: WriteOff | undefined) {
  return (writeOff && excuseAfterWriteOff(ledger, effect, writeOff)) ?? excuseUnderProof(effect, attempt);
}

function excuseAfterWriteOff(ledger: Ledger, effect: Effect, writeOff: WriteOff): Excuse | undefined {
  const { lookup, leaseEndedAt } = writeOff;
  const { host } = effect.invocation;
  // A lookup that could have found the effect, or fenced it off, excuses nothing.
  if (effect.at < lookup.at || lookup.fence !== undefined) return undefined;

  const settledAt = leaseEndedAt + SETTLE_MS;
  if (lookup.at < settledAt) {
    const leadMs = lookup.host.skewMs - host.skewMs;
    return lookup.at + leadMs >= settledAt ? ["excused", "the resolver's clock was ahead"] : undefined;
  }
  if (!writeOff.wasKnownToRun) {
    if (effect.sentAt <= leaseEndedAt) return ["excused", "the provider was slower than settleMs"];
    if (writeOff.wasOutOfTouch) return ["excused", "the worker was frozen or cut off"];
  }
  const isKnownFault = writeOff.isFaultOfRelease1 && ledger.isBesideRelease1;
  return isKnownFault ? ["release 1", "repeated an effect while its tool still ran"] : undefined;
}

/** A retry is safe until the provider forgets the key, which its request must not outlast. */
function excuseUnderProof({ invocation, sentAt, at }: Effect, attempt: LoggedAttempt): Excuse | undefined {
  const { host, tool } = invocation;
  const reachEndedAt = attempt.startedAt - host.skewMs + RETRY_REACH_MS;
  if (!has(tool, "dedupes") || attempt.number === 1 || at < reachEndedAt) return undefined;
  if (at - sentAt > SETTLE_MS) return ["excused", "the provider was slower than settleMs"];
  return host.thawsAt > invocation.at - LEASE_MS ? ["excused", "the worker was frozen or cut off"] : undefined;
}
