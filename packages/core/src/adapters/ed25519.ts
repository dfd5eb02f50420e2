import { createPrivateKey, createPublicKey, KeyObject, sign, verify } from "node:crypto";
import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { actionDigest, budgetHash, canonicalJson, orderAfterEdit } from "../format/digest.ts";
import { sha256 } from "../format/sha256.ts";
import { type Json, toStrictJson } from "../format/strict-json.ts";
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
  /** The name under which the authenticator knows `privateKey`, if it is a host's that vouches for `actor`. */
  issuer?: string;
  /** The groups that the issuer says `actor` is in. */
  groups?: readonly string[];
  /** Approves the call with these arguments instead. Only those that the request names as `editable` may differ. */
  args?: unknown;
  reason?: string;
}

const NO_LIMITS = { argumentBytes: Infinity, argumentDepth: 1_000 };

/**
 * Signs a request. The digest is recomputed from the arguments in the request, so a request that shows one thing and
 * names another is refused with `approval-rejected`.
 *
 * @example
 * const decision = signApproval(outcome.request, { decision: "approve", actor: "lead", privateKey });
 */
export function signApproval(request: ApprovalRequest, options: SignApprovalOptions): ApprovalDecision {
  const { decision, actor, privateKey, issuer, groups, args, reason } = options ?? {};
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
  const signed = {
    tenant,
    runId,
    toolCallId,
    actionDigest: request.actionDigest,
    decision,
    actor,
    expiresAt,
    ...(issuer !== undefined && { issuer }),
    ...(groups !== undefined && groups?.length !== 0 && { groups: Array.isArray(groups) ? [...groups] : groups }),
    ...(Array.isArray(request.overBudget) && {
      overBudget: request.overBudget.map((name) => budgetHash(tenant, name)),
    }),
    ...(args !== undefined && editOf(request, toStrictJson(args, "args", NO_LIMITS).value)),
    proof: "none",
    ...(reason !== undefined && { reason }),
  };
  if (isApprovalDecision(signed))
    return { ...signed, proof: sign(null, signedBytes(signed), key).toString("base64url") };
  throw new OncewardError(
    "invalid-request",
    'Give a `decision` of "approve" or "deny", and name the `actor`. Only an approval has `args`, and `groups` is a list of up to 100 names.',
  );
}

/** Nothing, for arguments that are unchanged. The new salt is as secret as the old, and the same for the same edit. */
function editOf(request: ApprovalRequest, args: Json): Pick<ApprovalDecision, "actionDigest" | "edit"> | undefined {
  const canonicalArgs = canonicalJson(args);
  if (canonicalArgs === canonicalJson(request.args)) return undefined;
  const salt = sha256(`${request.salt}\n${canonicalArgs}`);
  const argumentOrder = orderAfterEdit(request.argumentOrder, args);
  return {
    actionDigest: actionDigest({ ...request, canonicalArgs, argumentOrder, salt }),
    edit: { from: request.actionDigest, args, salt },
  };
}

/**
 * Verifies what {@link signApproval} signs, given each actor's Ed25519 public key or its PEM text. An issuer is a
 * host that may vouch for anyone else, and for their groups.
 *
 * @example
 * const authenticator = ed25519Authenticator({ lead: readFileSync("lead.pub", "utf8") });
 */
export function ed25519Authenticator(
  publicKeys: Record<string, KeyObject | string>,
  options: { issuers?: Record<string, KeyObject | string> } = {},
): ApprovalAuthenticationPort {
  const actors = keysByName(publicKeys, "an object of public keys by actor");
  const issuers = keysByName(options?.issuers ?? {}, "its `issuers` as an object of public keys by name");
  return {
    verify(decision) {
      const { actor, issuer, groups } = decision;
      const refusal = (reason: string) => ({ authenticated: false as const, reason });
      if (issuer !== undefined && actors.has(actor))
        return refusal(`${JSON.stringify(actor)} has a key of their own, and must sign with that`);
      const name = issuer === undefined ? JSON.stringify(actor) : `the issuer ${JSON.stringify(issuer)}`;
      const key = issuer === undefined ? actors.get(actor) : issuers.get(issuer);
      if (!key) return refusal(`no public key is known for ${name}`);
      if (!verify(null, signedBytes(decision), key, Buffer.from(decision.proof, "base64url"))) {
        return refusal(`the signature does not match the key of ${name}`);
      }
      // Nobody vouches for their own groups.
      return issuer !== undefined && groups ? { authenticated: true, groups } : { authenticated: true };
    },
  };
}

function keysByName(given: Record<string, KeyObject | string>, expected: string): Map<string, KeyObject> {
  if (typeof given !== "object" || given === null)
    throw new OncewardError("invalid-config", `Pass ed25519Authenticator ${expected}.`);
  return new Map(Object.entries(given).map(([name, key]) => [name, ed25519Key(key, "public", `The key of ${name}`)]));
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
  const fields = [tenant, runId, toolCallId, actionDigest, decision, actor, expiresAt];
  const more = [signed.issuer, signed.groups, signed.edit?.from, signed.overBudget];
  const isPlain = more.every((field) => field === undefined);
  return Buffer.from(
    JSON.stringify(isPlain ? ["onceward.approval/1", ...fields] : ["onceward.approval/2", ...fields, ...more]),
  );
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
