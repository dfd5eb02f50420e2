import { LEASE_MS, RENEWAL_BOUND_MS, TIMEOUT_MS, writes } from "../../settings.ts";
import type { Check } from "../check.ts";
import type { Invocation, Ledger } from "../ledger.ts";
import { attemptOf, isInDoubt } from "../log.ts";
import { isInTouch, isOwedLease, wasDroppedByRelease1 } from "../owner.ts";

/** A worker keeps the lease of a tool that it runs, for no longer than it may, and tells the tool when it cannot. */
export const leases = (ledger: Ledger): Check => ({
  invocation(invocation) {
    if (writes(invocation.tool)) watch(ledger, invocation);
    return undefined;
  },

  node({ line, call, attempt }) {
    if (line.kind !== "HEARTBEAT" || !call || !attempt || !writes(call.tool)) return undefined;
    const { invocation, host } = attempt;
    // After its tool has ended, a heartbeat may only say until when that ran.
    if (invocation?.endedAt !== undefined && line.expiresAt <= line.at) return undefined;
    if (line.expiresAt !== line.at + LEASE_MS) return ["attempts", "was renewed for another time than leaseMs"];
    if (line.at - attempt.startedAt < LEASE_MS / 4)
      return ["attempts", "has a heartbeat that a quick tool would not need"];
    if (invocation?.abortedAt === undefined || invocation.end) return undefined;
    // A freeze may have put off the timer that ends the renewals.
    const lastRenewal = Math.max(invocation.abortedAt + RENEWAL_BOUND_MS, host.thawsAt);
    return line.at - host.skewMs > lastRenewal && ["attempts", "was renewed more than ten minutes after its abort"];
  },

  toolEnd(invocation) {
    const { host, abortedAt, context } = invocation;
    const attempt = attemptOf(ledger, invocation);
    if (!attempt || !writes(invocation.tool)) return undefined;
    if (abortedAt === undefined) {
      const wasFrozen = host.thawsAt >= invocation.at;
      return !wasFrozen && host.now() > attempt.expiresAt && ["attempts", "outlived its lease with no abort"];
    }
    const hadReason =
      !context.signal.reason.message.includes("lease") ||
      !isInDoubt(attempt) ||
      host.wasDisturbed ||
      abortedAt - invocation.at >= TIMEOUT_MS ||
      ledger.hasSkew ||
      (host.isRelease1 && attempt.run.isTooNew);
    return !hadReason && ["attempts", "lost its lease on a healthy worker"];
  },

  lull: () => ledger.clock.now - ledger.gateRenewedAt < LEASE_MS && ["gate", "a resource was still being held"],
});

/** Looks once in each lease, for as long as the tool runs, at whether a worker that could renew it has. */
function watch(ledger: Ledger, invocation: Invocation): void {
  ledger.clock.after(LEASE_MS, () => {
    const attempt = attemptOf(ledger, invocation);
    if (!attempt || !isInDoubt(attempt) || !isOwedLease(invocation, ledger.clock.now)) return;
    const { host, name } = invocation;
    if (host.now() <= attempt.expiresAt || !isInTouch(attempt, ledger.clock.now)) return watch(ledger, invocation);
    if (wasDroppedByRelease1(attempt) && ledger.pardons(host, "let a running tool's lease lapse")) return;
    ledger.violate("attempts", `${name} still runs on a healthy worker, which has let its lease lapse`);
  });
}
