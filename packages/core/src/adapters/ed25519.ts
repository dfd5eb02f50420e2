import { createPrivateKey, createPublicKey, KeyObject, sign, verify } from "node:crypto";
import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { actionDigest, canonicalJson } from "../format/digest.ts";
import {
  type ApprovalAuthenticationPort,
  type ApprovalDecision,
  type ApprovalRequest,
  isApprovalDecision,
} from "../ports/approval.ts";

/** An approver's answer, and the key that signs it. */
export interface SignApprovalOptions {
  decision: "approve" | "deny";
  actor: string;
  /** An Ed25519 private key, or its PEM text. */
  privateKey: KeyObject | string;
  reason?: string;
}

/**
 * Signs a request. The digest is recomputed from the arguments in the request, so a request that shows one thing and
 * names another is refused with `approval-rejected`.
 *
 * @example
 * const decision = signApproval(outcome.request, { decision: "approve", actor: "lead", privateKey });
 */
export function signApproval(request: ApprovalRequest, options: SignApprovalOptions): ApprovalDecision {
  const { decision, actor, privateKey, reason } = options ?? {};
  const key = ed25519Key(privateKey, "private", "privateKey");
  if (request?.args === undefined) {
    throw new OncewardError("invalid-request", "Pass the `request` of an awaiting-approval outcome, whole.");
  }
  if (!showsItsDigest(request)) {
    throw new OncewardError(
      "approval-rejected",
      "This request was changed after it was made: what it shows does not match its digest. Fetch it again.",
    );
  }
  const { tenant, runId, toolCallId, expiresAt } = request;
  const unsigned = { tenant, runId, toolCallId, actionDigest: request.actionDigest, decision, actor, expiresAt };
  const noted = { ...unsigned, proof: "none", ...(reason === undefined ? {} : { reason }) };
  if (isApprovalDecision(noted))
    return { ...noted, proof: sign(null, signedBytes(unsigned), key).toString("base64url") };
  throw new OncewardError("invalid-request", 'Give a `decision` of "approve" or "deny", and name the `actor`.');
}

/**
 * Verifies what {@link signApproval} signs, given each actor's Ed25519 public key or its PEM text.
 *
 * @example
 * const authenticator = ed25519Authenticator({ lead: readFileSync("lead.pub", "utf8") });
 */
export function ed25519Authenticator(publicKeys: Record<string, KeyObject | string>): ApprovalAuthenticationPort {
  if (typeof publicKeys !== "object" || publicKeys === null) {
    throw new OncewardError("invalid-config", "Pass ed25519Authenticator an object of public keys by actor.");
  }
  const keys = new Map(
    Object.entries(publicKeys).map(([actor, key]) => [actor, ed25519Key(key, "public", `The key of ${actor}`)]),
  );
  return {
    verify(decision) {
      const actor = JSON.stringify(decision.actor);
      const key = keys.get(decision.actor);
      if (!key) return { authenticated: false, reason: `no public key is known for ${actor}` };
      if (verify(null, signedBytes(decision), key, Buffer.from(decision.proof, "base64url"))) {
        return { authenticated: true };
      }
      return { authenticated: false, reason: `the signature does not match the key of ${actor}` };
    },
  };
}

function showsItsDigest(request: ApprovalRequest): boolean {
  try {
    return actionDigest({ ...request, canonicalArgs: canonicalJson(request.args) }) === request.actionDigest;
  } catch {
    return false;
  }
}

function signedBytes(signed: Omit<ApprovalDecision, "proof">): Buffer {
  const { tenant, runId, toolCallId, actionDigest, decision, actor, expiresAt } = signed;
  const fields = ["onceward.approval/1", tenant, runId, toolCallId, actionDigest, decision, actor, expiresAt];
  return Buffer.from(JSON.stringify(fields));
}

function ed25519Key(given: KeyObject | string, type: "public" | "private", name: string): KeyObject {
  const refusal = (detail: string) =>
    new OncewardError(
      "invalid-config",
      `${name} is not an Ed25519 ${type} key (${detail}). Make a pair with \`onceward keygen\`.`,
    );
  let key: KeyObject;
  try {
    const parse = type === "public" ? createPublicKey : createPrivateKey;
    key = given instanceof KeyObject ? given : parse(given);
  } catch (error) {
    throw refusal(messageOf(error));
  }
  if (key.type === type && key.asymmetricKeyType === "ed25519") return key;
  throw refusal(`it is a ${key.type} ${key.asymmetricKeyType ?? "symmetric"} key`);
}
