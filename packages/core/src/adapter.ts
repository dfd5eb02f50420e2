export { leaseGate } from "./adapters/lease-gate.ts";
export { requestApproval } from "./call/call-tool.ts";
export { readSteps, recordSteps } from "./call/record-step.ts";
export { messageOf } from "./errors/message-of.ts";
export { isWrite } from "./format/effect-class.ts";
export { parseRunStream } from "./format/stream-name.ts";
export type { Register, RegisterDraft, RegisterFormat } from "./log/register.ts";
export {
  type ConcurrencyGate,
  type ExecutionConcurrency,
  type GateLease,
  type GateRequest,
  type LeaseRequest,
  type LeaseStore,
  MAX_SHARED_HOLDERS,
} from "./ports/gate.ts";
export {
  type ChangesPage,
  type DiagnosableStore,
  type Finding,
  type Journal,
  type JournalEntry,
  type ListPage,
  type ListQuery,
  MAX_RECORD_BYTES,
} from "./ports/journal.ts";
export { readCalls } from "./query/read-calls.ts";
export { inspectWrites, surveyRun } from "./query/survey.ts";
export { openRegister } from "./runtime/open-register.ts";
export { environmentOf, journalOf } from "./runtime/runtime.ts";
export { sleep } from "./time/deadline.ts";
export type { Environment } from "./time/environment.ts";
