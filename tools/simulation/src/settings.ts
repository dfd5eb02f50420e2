// Short and close together, so that leases, timeouts, waits and approvals often end in each other's way.
export const LEASE_MS = 600;
export const SETTLE_MS = 500;
export const TIMEOUT_MS = 1_500;
export const PORT_TIMEOUT_MS = 250;
export const WAIT_MS = 500;
export const KEY_WINDOW_MS = 5_000;
export const HOUR_MS = 3_600_000;
export const STORM_MS = 10 * LEASE_MS;
/** The longest that a slow tool takes: enough to time out, lose its lease, settle and be started again. */
export const OVERRUN_MS = TIMEOUT_MS + 4 * LEASE_MS + 2 * SETTLE_MS;
/** How long after its start a retry under a proof may still reach the provider. */
export const RETRY_REACH_MS = TIMEOUT_MS + LEASE_MS + SETTLE_MS;
/** For how long after an abort a worker keeps the lease of a tool that still runs, by docs/guarantees.md. */
export const RENEWAL_BOUND_MS = 600_000;
/** A time that is further ahead comes from a wrong clock. */
export const MAX_CLOCK_LEAD_MS = 60_000;

/** The provider drops a repeated idempotency key only for `upsert`. `labelled` only claims to be idempotent. */
export const TOOLS = {
  charge: { effect: "NON_IDEMPOTENT_WRITE", reconciles: true, transacts: true },
  refund: { effect: "NON_IDEMPOTENT_WRITE", reconciles: true, keyed: true, gated: true, transacts: true },
  ship: { effect: "NON_IDEMPOTENT_WRITE", keyed: true },
  upsert: { effect: "IDEMPOTENT_WRITE", dedupes: true },
  labelled: { effect: "IDEMPOTENT_WRITE", gated: true },
  lookup: { effect: "READ_ONLY" },
  email: { effect: "NON_IDEMPOTENT_WRITE", reconciles: true, plain: true },
} as const;

/** The tools of the seeds that book trips, under budgets and quorums, and undo them. */
export const TRIP_TOOLS = {
  flight: { effect: "NON_IDEMPOTENT_WRITE", reconciles: true, keyed: true, undoable: true },
  hotel: { effect: "NON_IDEMPOTENT_WRITE", undoable: true },
} as const;

export const EVERY_TOOL = {
  ...TOOLS,
  ...TRIP_TOOLS,
  "flight.undo": { effect: "NON_IDEMPOTENT_WRITE", reconciles: true },
  "hotel.undo": { effect: "NON_IDEMPOTENT_WRITE" },
} as const;

export type ToolName = keyof typeof EVERY_TOOL;
export type Trait = "reconciles" | "keyed" | "gated" | "dedupes" | "plain" | "transacts" | "undoable";

export const has = (tool: ToolName, trait: Trait) => trait in EVERY_TOOL[tool];
export const writes = (tool: ToolName) => EVERY_TOOL[tool].effect !== "READ_ONLY";

export interface Args {
  order: string;
  cents: number;
  attachment?: string;
}

export const sameArgs = (first: Args, second: Args) =>
  first.order === second.order && first.cents === second.cents && first.attachment === second.attachment;
