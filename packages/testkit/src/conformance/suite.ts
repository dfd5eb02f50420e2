import { callChecks } from "./call-checks.ts";
import type { Checks } from "./check.ts";
import { gateChecks } from "./gate-checks.ts";
import { guaranteeChecks } from "./guarantee-checks.ts";
import { listingChecks } from "./listing-checks.ts";
import { pruningChecks } from "./pruning-checks.ts";
import { recordChecks } from "./record-checks.ts";

/** Everything that a store must pass, by topic. */
export const suite: Record<string, Checks> = {
  records: recordChecks,
  listing: listingChecks,
  pruning: pruningChecks,
  gate: gateChecks,
  guarantees: guaranteeChecks,
  calls: callChecks,
};
