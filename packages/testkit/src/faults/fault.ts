/** What goes wrong with one call to a journal. Every kind but `delay` rejects with `store-unavailable`. */
export type Fault =
  /** The call never reaches the journal. */
  | { kind: "outage" }
  /** The call takes effect, and its reply is lost. A read breaks off after its first record. */
  | { kind: "lost-reply" }
  /** The call reaches the journal after `ms`, and is answered. */
  | { kind: "delay"; ms: number }
  /** The call is rejected at once, and reaches the journal `ms` later all the same. */
  | { kind: "late-landing"; ms: number };

/** A call that is about to be made. `index` counts the earlier calls of the same method. */
export type JournalCall = { index: number } & (
  | { method: "append"; stream: string; position: number; record: string }
  | { method: "read" | "prune"; stream: string }
  | { method: "list" }
);

/** Chooses the fault for a call, or `undefined` to let it through. */
export type FaultScript = (call: JournalCall) => Fault | undefined;
