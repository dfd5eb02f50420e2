import { OncewardError } from "../errors/onceward-error.ts";
import { MAX_NAME_LENGTH } from "../format/validate-node.ts";
import { isPromiseLike, type MaybePromise } from "../ports/maybe-promise.ts";
import {
  type AnyFields,
  contractVersion,
  type PolicyDecision,
  type PolicyEvaluationPort,
  type PolicyRequest,
  type PolicyVerdict,
} from "../ports/policy.ts";

type RuleAnswer = PolicyVerdict | PolicyVerdict["decision"];

/**
 * Makes a policy from a function. Any answer but a verdict or one of the three decisions denies.
 *
 * @example
 * const refunds = policy("refunds", "1.0.0", ({ args }) => (args.cents > 10_000 ? "require-approval" : "allow"));
 */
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

const VERDICT_FIELDS = ["decision", "reason", "approvers", "editable", "expiresInMs", "budgets", "overBudget"];

/** Were a misspelt `approvers` ignored, anyone could approve. */
function withoutTypos(verdict: PolicyVerdict): PolicyVerdict {
  const unknown = Object.keys(verdict ?? {}).find((field) => !VERDICT_FIELDS.includes(field));
  if (unknown === undefined) return verdict;
  return { decision: "deny", reason: `Policy's decision is malformed: it has an unknown field, \`${unknown}\`.` };
}

/** Allows every call. Without any policy, writes are denied. */
export const allowAll: PolicyEvaluationPort = policy("allow-all", "1.0.0", () => "allow");
