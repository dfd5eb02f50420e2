import type { ConcurrencyGate } from "../control/concurrency.ts";
import type { Journal } from "./journal.ts";

/** Where a runtime keeps its state. The journal and the gate may come from different adapters. */
export interface Store {
  journal: Journal;
  gate: ConcurrencyGate;
  /** Frees what the store opened itself. A client that the caller passed in stays open. Safe to repeat. */
  close(): Promise<void>;
}

/** The result of one of a store's checks on itself. */
export interface Finding {
  /** What was checked, such as "reachability", "schema", "durability" or "eviction". */
  check: string;
  status: "ok" | "warning" | "error";
  /** What was found and, unless it is fine, what to do about it. */
  message: string;
}

/** A store that can check its own set-up, for `onceward doctor` or a readiness probe. */
export interface DiagnosableStore extends Store {
  /** Changes nothing, and reports a problem as a finding instead of rejecting. */
  diagnose(): Promise<Finding[]>;
}
