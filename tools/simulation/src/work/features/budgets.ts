import { HOUR_MS, LEASE_MS } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";

/** Bookings spend a tight budget, over a window that ends within a storm or one that outlasts pruning. */
export function budgets({ ledger, random }: World): Feature {
  if (!ledger.booksTrips || random.chance(0.3)) return {};
  const limit = random.pick([5, 12, 20, 520]);
  const windowMs = random.pick([LEASE_MS / 2, 2 * LEASE_MS, 5 * LEASE_MS, 2 * HOUR_MS]);
  const overBudget = random.pick(["deny", "require-approval"] as const);

  return {
    verdict(_host, { args }, answer) {
      if (args.cents === undefined) return;
      Object.assign(answer, { budgets: [{ name: "trips", amount: args.cents, limit, windowMs }], overBudget });
    },
  };
}
