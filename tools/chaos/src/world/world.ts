import type { Acknowledgement } from "../protocol.ts";
import type { Tally } from "../tally.ts";
import type { PaymentService } from "./payment-service.ts";
import type { RunQueue } from "./run-queue.ts";
import type { StoreServer } from "./store-server.ts";

/** What the workers share, and what is seen of them from outside. */
export interface World {
  /** Missing for the unguarded control. */
  server: StoreServer | undefined;
  payments: PaymentService;
  queue: RunQueue;
  acknowledgements: Acknowledgement[];
  /** Each head that a worker saw a run have. */
  heads: { runId: string; head: string }[];
  /** What went wrong with a worker other than what was done to it. The first one ends the run. */
  accidents: string[];
  faults: Tally;
  /** Each kill, by the most delicate moment that any of its worker's calls was in. */
  landings: Tally;
  outcomes: Tally;
}
