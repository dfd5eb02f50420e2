import type { World } from "../world/world.ts";
import type { Feature } from "./feature.ts";
import { budgets } from "./features/budgets.ts";
import { lostGate } from "./features/lost-gate.ts";
import { nestedCall } from "./features/nested-call.ts";
import { ownRecovery } from "./features/own-recovery.ts";
import { quorums } from "./features/quorums.ts";
import { secondAnswers } from "./features/second-answers.ts";
import { shutdown } from "./features/shutdown.ts";
import { transactions } from "./features/transactions.ts";
import { undo } from "./features/undo.ts";

/** All optional work. To add some, write a file in `features/` and list it here. */
export const FEATURES: ((world: World) => Feature)[] = [
  lostGate,
  ownRecovery,
  shutdown,
  nestedCall,
  secondAnswers,
  transactions,
  budgets,
  quorums,
  undo,
];
