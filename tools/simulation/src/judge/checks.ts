import type { Check } from "./check.ts";
import { abandonment } from "./checks/abandonment.ts";
import { attempts } from "./checks/attempts.ts";
import { budgets } from "./checks/budgets.ts";
import { effects } from "./checks/effects.ts";
import { invocations } from "./checks/invocations.ts";
import { keys } from "./checks/keys.ts";
import { leases } from "./checks/leases.ts";
import { outcomes } from "./checks/outcomes.ts";
import { pending } from "./checks/pending.ts";
import { quorums } from "./checks/quorums.ts";
import { resolutions } from "./checks/resolutions.ts";
import { revisions } from "./checks/revisions.ts";
import { shutdown } from "./checks/shutdown.ts";
import { starts } from "./checks/starts.ts";
import { transactions } from "./checks/transactions.ts";
import { undos } from "./checks/undos.ts";
import type { Ledger } from "./ledger.ts";

/** Every check. To add one, write a file in `checks/` and list it here. */
export const CHECKS: ((ledger: Ledger) => Check)[] = [
  starts,
  invocations,
  attempts,
  leases,
  resolutions,
  abandonment,
  keys,
  outcomes,
  effects,
  revisions,
  pending,
  shutdown,
  transactions,
];

/** On trips an edit or an undo changes what a caller rightly hears, so the checks on answers give way to their own. */
export const TRIP_CHECKS = [
  ...CHECKS.filter((check) => ![abandonment, outcomes, pending].includes(check)),
  budgets,
  quorums,
  undos,
];
