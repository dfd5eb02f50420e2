import type { Mutation } from "./mutation.ts";
import { ATTEMPTS } from "./rules/attempts.ts";
import { BUSINESS_KEY } from "./rules/business-key.ts";
import { GUARANTEES } from "./rules/guarantees.ts";
import { OPERATING } from "./rules/operating.ts";
import { TRANSACTIONS } from "./rules/transactions.ts";
import { TRIPS } from "./rules/trips.ts";

/** Every mutation. To add some, write a file in `rules/` and list it here. */
export const MUTATIONS: Mutation[] = [ATTEMPTS, BUSINESS_KEY, GUARANTEES, OPERATING, TRANSACTIONS, TRIPS].flat();
