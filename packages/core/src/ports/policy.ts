import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import type { ActionDigest } from "../format/digest.ts";
import type { EffectClass } from "../format/effect-class.ts";
import type { Approver, Quorum } from "../format/node.ts";
import type { MaybePromise } from "./maybe-promise.ts";

/** A semantic version that {@link contractVersion} has checked. */
export type ContractVersion = string & { readonly __brand: "ContractVersion" };

const SEMANTIC_VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[\dA-Za-z.-]+)?(\+[\dA-Za-z.-]+)?$/;

export function isContractVersion(value: unknown): value is ContractVersion {
  return typeof value === "string" && value.length <= 256 && SEMANTIC_VERSION.test(value);
}

/**
 * Checks that a policy's version is a semantic version such as "1.0.0". Throws `invalid-config` otherwise.
 *
 * @example
 * const policyVersion = contractVersion("1.2.0");
 */
export function contractVersion(version: string): ContractVersion {
  if (isContractVersion(version)) return version;
  throw new OncewardError(
    "invalid-config",
    `${JSON.stringify(messageOf(version))} is not a version. Write one like "1.0.0".`,
  );
}

/** Ties a decision to one asking, about one action, in one call. */
export interface PolicyEvaluationRef {
  policyEvaluationId: string;
  runId: string;
  toolCallId: string;
  actionDigest: ActionDigest;
}

// biome-ignore lint/suspicious/noExplicitAny: one policy judges tools of every shape, and narrows them itself.
export type AnyFields = Record<string, any>;

/** What policy is asked. `args` and `facts` are the policy's own copies. */
export interface PolicyRequest<Args = AnyFields> {
  evaluation: PolicyEvaluationRef;
  tool: string;
  toolVersion: string;
  effect: EffectClass;
  /** The validated arguments, as the tool would get them. */
  args: Args;
  tenant: string;
  principal?: string;
  /** What the host passed as `facts`, or an empty object. */
  facts: AnyFields;
}

/** A cap on what all the runs of a tenant may spend under one name. For a rate limit, spend 1 each time. */
export interface Budget {
  name: string;
  /** A safe integer from 0 up, like `limit`. */
  amount: number;
  limit: number;
  /** How long the amount counts. At most 366 days. */
  windowMs: number;
}

/** What a rule says about a request. */
export interface PolicyVerdict {
  decision: "allow" | "deny" | "require-approval";
  /** Shown to the caller or the approver. */
  reason?: string;
  /**
   * Whose approval counts. A list means any one of them, and a list of lists needs one person from each. Default: anyone
   * whom the authenticator knows.
   */
  approvers?: readonly Approver[] | Quorum;
  /** The arguments that an approver may change, by name. */
  editable?: readonly string[];
  /** What the call spends. At most 16. */
  budgets?: readonly Budget[];
  /** What becomes of a call that would exceed one of them. Default "deny". */
  overBudget?: "deny" | "require-approval";
  /** How long an approval may be given and used. Default 24 hours. */
  expiresInMs?: number;
}

/** A verdict, bound to the evaluation that it answers and the policy that gave it. */
export interface PolicyDecision extends PolicyVerdict {
  evaluation: PolicyEvaluationRef;
  policyId: string;
  policyVersion: ContractVersion;
  /** ISO 8601. */
  decidedAt: string;
  /** The policy engine's own id for this decision, recorded for audits. */
  decisionId?: string;
  /** The revision of the rules that decided, recorded for audits. */
  revision?: string;
}

/** Decides whether a call may run. */
export interface PolicyEvaluationPort {
  /**
   * A denial, or a malformed decision, ends the call. To throw, or to answer after `limits.portTimeoutMs`, means
   * that policy is unreachable: the call is denied as `retryable`, with the error's message as its reason.
   */
  evaluate(request: PolicyRequest): MaybePromise<PolicyDecision>;
}
