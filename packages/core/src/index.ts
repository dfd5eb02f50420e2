export type { ActionDigest } from "./action/action-digest.ts";
export { EffectClass } from "./action/effect-class.ts";
export type { Jsonified } from "./action/result-json.ts";
export type { StandardSchema } from "./action/standard-schema.ts";
export type { Json } from "./action/strict-json.ts";
export type {
  ApprovalAuthenticationPort,
  ApprovalDecision,
  ApprovalRequest,
  Authentication,
} from "./control/approval.ts";
export type { CallStatus } from "./control/call-status.ts";
export type { Cancellation } from "./control/cancellation.ts";
export { type ContractVersion, contractVersion } from "./control/contract-version.ts";
export { ed25519Authenticator, type SignApprovalOptions, signApproval } from "./control/ed25519-approval.ts";
export type { EventSink, ToolEvent } from "./control/event-sink.ts";
export type { IdempotencyProof } from "./control/idempotency-proof.ts";
export {
  allowAll,
  type PolicyDecision,
  type PolicyEvaluationPort,
  type PolicyEvaluationRef,
  type PolicyRequest,
  type PolicyVerdict,
  policy,
} from "./control/policy.ts";
export { authorizePolicyDecision, type PolicyAuthorization } from "./control/policy-authorization.ts";
export { encryptedStore } from "./encryption/encrypted-store.ts";
export type { EncryptionKey } from "./encryption/record-cipher.ts";
export { NotAppliedError } from "./errors/not-applied-error.ts";
export { type ErrorCode, isOncewardError, OncewardError } from "./errors/onceward-error.ts";
export type { CallOptions } from "./execution/arrive.ts";
export { callTool } from "./execution/call-tool.ts";
export { commitStep } from "./execution/commit-step.ts";
export { defineTool } from "./execution/define-tool.ts";
export { execTool } from "./execution/exec-tool.ts";
export type { Outcome } from "./execution/outcome.ts";
export { OutcomeError } from "./execution/outcome-error.ts";
export { recordStep } from "./execution/record-step.ts";
export { sealDecision } from "./execution/seal-decision.ts";
export type { Reconciliation, Tool, ToolContext, ToolDefinition } from "./execution/tool.ts";
export type { Store } from "./journal/store.ts";
export { memoryStore } from "./memory/memory-store.ts";
export { cancelCall } from "./recovery/cancel-call.ts";
export type { RunFailure } from "./recovery/each-run.ts";
export { type Inspection, type InspectOptions, inspect } from "./recovery/inspect.ts";
export { type CallDetails, inspectCall } from "./recovery/inspect-call.ts";
export { type ListPendingOptions, listPending, type PendingCall } from "./recovery/list-pending.ts";
export { type ListRunsOptions, listRuns, type RunRef } from "./recovery/list-runs.ts";
export { type PruneOptions, type Pruning, pruneRuns } from "./recovery/prune-runs.ts";
export { type RecoverOptions, type Recovery, recover } from "./recovery/recover.ts";
export { type Resolution, resolveCall } from "./recovery/resolve-call.ts";
export { type ResumeOptions, type Resumption, resume } from "./recovery/resume.ts";
export { submitApproval } from "./recovery/submit-approval.ts";
export { type Drainage, type DrainOptions, drain } from "./runtime/drain.ts";
export type { Limits } from "./runtime/limits.ts";
export { openTrajectory, type Trajectory, type TrajectoryOptions } from "./runtime/open-trajectory.ts";
export { createRuntime, type Runtime, type RuntimeOptions } from "./runtime/runtime.ts";
export type { AttemptStatus, CallRef } from "./trajectory/call.ts";
export type { AttemptRef } from "./trajectory/liveness.ts";
export type { ToolFailure } from "./trajectory/payload.ts";
export type { AttemptReceipt, Receipt, RunStatus } from "./trajectory/receipt.ts";
