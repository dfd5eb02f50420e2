import { atomicityChecks } from "./atomicity-checks.ts";
import { callChecks } from "./call-checks.ts";
import { changeChecks } from "./change-checks.ts";
import type { Checks } from "./check.ts";
import { gateChecks } from "./gate-checks.ts";
import { guaranteeChecks } from "./guarantee-checks.ts";
import { leaseChecks } from "./lease-checks.ts";
import { listingChecks } from "./listing-checks.ts";
import { pruningChecks } from "./pruning-checks.ts";
import { recordChecks } from "./record-checks.ts";
import type { StoreSuiteOptions } from "./subject.ts";

/** Everything that a store must pass, by topic. */
export function suiteFor(options: StoreSuiteOptions): Record<string, Checks> {
  return {
    records: recordChecks,
    listing: listingChecks,
    pruning: pruningChecks,
    atomicity: atomicityChecks,
    changes: changeChecks,
    gate: gateChecks,
    ...(options.leases && { leases: leaseChecks }),
    guarantees: guaranteeChecks,
    calls: callChecks,
  };
}
