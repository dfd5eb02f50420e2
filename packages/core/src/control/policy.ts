import type { ActionDigest } from "../action/action-digest.ts";
import type { EffectClass } from "../action/effect-class.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { isPromiseLike, type MaybePromise } from "../time/deadline.ts";
import { type ContractVersion, contractVersion } from "./contract-version.ts";
import { MAX_NAME_LENGTH } from "./policy-authorization.ts";

/** Ties a decision to one asking, about one action, in one call. */
export interface PolicyEvaluationRef {
  policyEvaluationId: string;
  runId: string;
  toolCallId: string;
  actionDigest: ActionDigest;
}

// biome-ignore lint/suspicious/noExplicitAny: one policy judges tools of every shape, and narrows them itself.
type AnyFields = Record<string, any>;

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

/** What a rule says about a request. */
export interface PolicyVerdict {
  decision: "allow" | "deny" | "require-approval";
  /** Shown to the caller or the approver. */
  reason?: string;
  /** The only actors whose approval counts. Default: any that the authenticator knows. */
  approvers?: readonly string[];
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

type RuleAnswer = PolicyVerdict | PolicyVerdict["decision"];

/** Makes a policy from a function. Any answer but a verdict or one of the three decisions denies. */
export function policy<Args = AnyFields>(
  id: string,
  version: string,
  rule: (request: PolicyRequest<Args>) => MaybePromise<RuleAnswer>,
): PolicyEvaluationPort {
  if (typeof id !== "string" || id === "" || typeof rule !== "function") {
    throw new OncewardError("invalid-config", 'Call it as policy("an.id", "1.0.0", (request) => "allow").');
  }
  if (id.length > MAX_NAME_LENGTH) {
    throw new OncewardError("invalid-config", `Shorten the policy's id to ${MAX_NAME_LENGTH} characters.`);
  }
  const policyVersion = contractVersion(version);
  return {
    evaluate(request) {
      const bind = (answer: RuleAnswer): PolicyDecision => ({
        evaluation: request.evaluation,
        policyId: id,
        policyVersion,
        decidedAt: new Date().toISOString(),
        ...(typeof answer === "string" ? { decision: answer } : withoutTypos(answer)),
      });
      const answer = rule(request as PolicyRequest<Args>);
      return isPromiseLike(answer) ? answer.then(bind) : bind(answer);
    },
  };
}

const VERDICT_FIELDS = ["decision", "reason", "approvers", "expiresInMs"];

/** Were a misspelt `approvers` ignored, anyone could approve. */
function withoutTypos(verdict: PolicyVerdict): PolicyVerdict {
  const unknown = Object.keys(verdict ?? {}).find((field) => !VERDICT_FIELDS.includes(field));
  if (unknown === undefined) return verdict;
  return { decision: "deny", reason: `Policy's decision is malformed: it has an unknown field, \`${unknown}\`.` };
}

/** Allows every call. Without any policy, writes are denied. */
export const allowAll: PolicyEvaluationPort = policy("allow-all", "1.0.0", () => "allow");
