export {
  type ConcurrencyGate,
  type ExecutionConcurrency,
  type GateLease,
  type GateRequest,
  MAX_SHARED_HOLDERS,
} from "./control/concurrency.ts";
export { requestApproval } from "./execution/request-approval.ts";
export { leaseGate } from "./gate/lease-gate.ts";
export type { LeaseRequest, LeaseStore } from "./gate/lease-store.ts";
export { type Journal, type JournalEntry, type ListPage, type ListQuery, MAX_RECORD_BYTES } from "./journal/journal.ts";
export type { DiagnosableStore, Finding } from "./journal/store.ts";
export type { Environment } from "./time/environment.ts";
