/**
 * Evidence that a tool's provider applies one `idempotencyKey` once. The testkit's `proveIdempotent` issues it, as
 * plain JSON; the host passes it to `createRuntime`. It counts only for an `IDEMPOTENT_WRITE` of this name and version.
 */
export interface IdempotencyProof {
  format: "onceward.idempotency-proof/1";
  tool: string;
  toolVersion: string;
  /** How long the provider remembers a key. */
  keyWindowMs: number;
}
