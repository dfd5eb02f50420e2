/** Where a call stands. The last six are final, though a late result can still show that a write succeeded. */
export type CallStatus =
  | "unstarted"
  | "awaiting-approval"
  | "approved"
  | "running"
  | "unknown"
  | "succeeded"
  | "failed"
  | "denied"
  | "cancelled"
  | "conflict"
  | "abandoned";
