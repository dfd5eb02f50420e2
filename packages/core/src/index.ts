export type { ActionDigest } from "./action/action-digest.ts";
export { EffectClass } from "./action/effect-class.ts";
export { type ContractVersion, contractVersion } from "./control/contract-version.ts";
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
export { type ErrorCode, isOncewardError, OncewardError } from "./errors/onceward-error.ts";
export type { Store } from "./journal/store.ts";
export { memoryStore } from "./memory/memory-store.ts";
