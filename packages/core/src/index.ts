export { ed25519Authenticator, type SignApprovalOptions, signApproval } from "./adapters/ed25519.ts";
export { encryptedStore } from "./adapters/encrypted-store.ts";
export { memoryStore } from "./adapters/memory-store.ts";
export { allowAll, policy } from "./adapters/policy.ts";
export type { EncryptionKey } from "./adapters/record-cipher.ts";
export { type CallOptions, callTool } from "./call/call-tool.ts";
export { defineTool } from "./call/define-tool.ts";
export { OutcomeError } from "./call/outcome-error.ts";
export { commitStep, execTool, sealDecision } from "./call/plain-functions.ts";
export { recordStep } from "./call/record-step.ts";
export { type ErrorCode, isOncewardError, NotAppliedError, OncewardError } from "./errors/onceward-error.ts";
export type { ActionDigest } from "./format/digest.ts";
export { EffectClass } from "./format/effect-class.ts";
export type { Approver, Quorum } from "./format/node.ts";
export type { ToolFailure } from "./format/payload.ts";
export type { Jsonified } from "./format/result-json.ts";
export type { Json } from "./format/strict-json.ts";
export { type DecideApprovalOptions, decideApproval, submitApproval } from "./operate/approve.ts";
export { type Cancellation, cancelCall } from "./operate/cancel.ts";
export { type Drainage, type DrainOptions, drain } from "./operate/drain.ts";
export { type PruneOptions, type Pruning, pruneRuns } from "./operate/prune.ts";
export {
  type RecoverOptions,
  type Recovery,
  type ResumeOptions,
  type Resumption,
  recover,
  recoverRun,
  resume,
} from "./operate/recover.ts";
export type { RunRecovery } from "./operate/recover-run.ts";
export { resolveCall } from "./operate/resolve.ts";
export { inspectUndo, type Undoing, type UndoneCall, type UndoOptions, undoRun } from "./operate/undo.ts";
export type {
  ApprovalAuthenticationPort,
  ApprovalDecision,
  ApprovalRequest,
  Authentication,
} from "./ports/approval.ts";
export type { EventSink, ToolEvent } from "./ports/events.ts";
export type { Store } from "./ports/journal.ts";
export type { AttemptRef, CallRef, CallStatus, Outcome, Resolution, RunRef } from "./ports/outcome.ts";
export {
  type Budget,
  type ContractVersion,
  contractVersion,
  type PolicyDecision,
  type PolicyEvaluationPort,
  type PolicyEvaluationRef,
  type PolicyRequest,
  type PolicyVerdict,
} from "./ports/policy.ts";
export type { StandardSchema } from "./ports/schema.ts";
export type {
  IdempotencyProof,
  Reconciliation,
  Tool,
  ToolContext,
  ToolDefinition,
  UndoArgs,
  UndoDefinition,
} from "./ports/tool.ts";
export type { TracedCall, Tracer } from "./ports/tracer.ts";
export { type CallDetails, type Inspection, type InspectOptions, inspect, inspectCall } from "./query/inspect.ts";
export { type BudgetInspection, inspectBudget } from "./query/inspect-budget.ts";
export { type ListPendingOptions, listPending, type PendingCall } from "./query/list-pending.ts";
export { type ListRunsOptions, listRuns, type RunFailure } from "./query/list-runs.ts";
export { authorizePolicyDecision, type PolicyAuthorization } from "./rules/policy-decision.ts";
export type { Limits } from "./runtime/engine.ts";
export { createRuntime, type Runtime, type RuntimeOptions } from "./runtime/runtime.ts";
export { openTrajectory, type Trajectory, type TrajectoryOptions } from "./runtime/trajectory.ts";
export type { AttemptStatus } from "./state/call.ts";
export { mayDecide } from "./state/quorum.ts";
export type { AttemptReceipt, Receipt, RunStatus } from "./state/receipt.ts";
