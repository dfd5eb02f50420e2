import type { ActionDigest } from "../format/digest.ts";
import type { EffectClass } from "../format/effect-class.ts";
import type { Json } from "../format/strict-json.ts";
import type { MaybePromise } from "./maybe-promise.ts";

/** What an approver is asked to sign. Plain JSON, with all that is needed to recompute the digest. */
export interface ApprovalRequest {
  tenant: string;
  runId: string;
  toolCallId: string;
  tool: string;
  toolVersion: string;
  effect: EffectClass;
  principal?: string;
  /** Exactly what the tool will get, with dates as ISO text. */
  args: Json;
  argumentOrder: string[];
  seal: string;
  salt: string;
  actionDigest: ActionDigest;
  /** In epoch milliseconds, like `expiresAt`. */
  requestedAt: number;
  /** The call is denied unless it is approved and started before this. */
  expiresAt: number;
  /** The only actors whose decision counts, if policy named any. */
  approvers?: string[];
  /** Why policy asks. */
  reason?: string;
}

/** An approver's answer to one request. Plain JSON. */
export interface ApprovalDecision {
  tenant: string;
  runId: string;
  toolCallId: string;
  actionDigest: ActionDigest;
  decision: "approve" | "deny";
  actor: string;
  expiresAt: number;
  /** Shows the authenticator that `actor` gave all the fields above. At most 8,192 characters. */
  proof: string;
  /** A note for the record, which the proof does not cover. */
  reason?: string;
}

/** An authenticator's finding. */
export type Authentication = { authenticated: true } | { authenticated: false; reason: string };

/** Checks who gave a decision. It is asked when the decision is submitted, and again before each start. */
export interface ApprovalAuthenticationPort {
  /** Must check that the proof binds `actor` to every signed field. To throw means that it cannot tell for now. */
  verify(decision: ApprovalDecision): MaybePromise<Authentication>;
}

const MAX_PROOF_LENGTH = 8_192;

export function isApprovalDecision(value: unknown): value is ApprovalDecision {
  if (typeof value !== "object" || value === null) return false;
  const { tenant, runId, toolCallId, actionDigest, decision, actor, expiresAt, proof, reason } =
    value as ApprovalDecision;
  return (
    [tenant, runId, toolCallId, actionDigest, actor, proof].every(
      (text) => typeof text === "string" && text !== "" && text.length <= MAX_PROOF_LENGTH,
    ) &&
    (decision === "approve" || decision === "deny") &&
    Number.isFinite(expiresAt) &&
    (reason === undefined || typeof reason === "string")
  );
}
