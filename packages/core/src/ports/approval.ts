import type { ActionDigest } from "../format/digest.ts";
import type { EffectClass } from "../format/effect-class.ts";
import type { Approver } from "../format/node.ts";
import type { Json } from "../format/strict-json.ts";
import { isListOf, isName } from "../format/validate-node.ts";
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
  /** In place of `approvers`, if policy named groups or needs several people: one from each list. */
  quorum?: Approver[][];
  /** With a `quorum`: who has filled each of its lists, or null. */
  filledBy?: (string | null)[];
  /** The arguments that an approver may change. */
  editable?: string[];
  /** Who last changed the arguments. */
  editedBy?: string;
  /** The budgets that the call would exceed. To approve is to let it. */
  overBudget?: string[];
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
  /** Who vouches for `actor`, and signs in their place. */
  issuer?: string;
  /** The groups that the issuer says `actor` is in. They count only as the authenticator returns them. */
  groups?: string[];
  /** New arguments for the action whose digest was `from`. `actionDigest` is the one that they give it, with `salt`. */
  edit?: { from: ActionDigest; args?: Json; salt?: string };
  /** The hashes of the budgets that this lets the call exceed. */
  overBudget?: string[];
  /** Shows the authenticator that `actor` gave all the fields above, of an edit only `from`. At most 8,192 characters. */
  proof: string;
  /** A note for the record, which the proof does not cover. */
  reason?: string;
}

/** An authenticator's finding. */
export type Authentication =
  { authenticated: true; groups?: readonly string[] } | { authenticated: false; reason: string };

/** Checks who gave a decision. It is asked when the decision is submitted, and again before each start. */
export interface ApprovalAuthenticationPort {
  /** Must check that the proof binds `actor` to every signed field. To throw means that it cannot tell for now. */
  verify(decision: ApprovalDecision): MaybePromise<Authentication>;
}

const MAX_PROOF_LENGTH = 8_192;

export function isApprovalDecision(value: unknown): value is ApprovalDecision {
  if (typeof value !== "object" || value === null) return false;
  const {
    tenant,
    runId,
    toolCallId,
    actionDigest,
    decision,
    actor,
    expiresAt,
    proof,
    reason,
    issuer,
    groups,
    edit,
    overBudget,
  } = value as ApprovalDecision;
  return (
    [tenant, runId, toolCallId, actionDigest, actor, proof].every(
      (text) => typeof text === "string" && text !== "" && text.length <= MAX_PROOF_LENGTH,
    ) &&
    (decision === "approve" || decision === "deny") &&
    Number.isFinite(expiresAt) &&
    (issuer === undefined || isName(issuer)) &&
    [groups, overBudget].every((names) => names === undefined || isListOf(names, isName)) &&
    (edit === undefined || (isName(edit?.from) && decision === "approve")) &&
    (reason === undefined || typeof reason === "string")
  );
}
