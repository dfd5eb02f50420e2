import { isListOf, isName, isQuorum } from "../format/validate-node.ts";
import { type Budget, isContractVersion, type PolicyDecision, type PolicyEvaluationRef } from "../ports/policy.ts";

/** What a policy's answer amounts to, once it has been checked. */
export type PolicyAuthorization =
  | { status: "allowed"; decision: PolicyDecision }
  | { status: "approval-required"; decision: PolicyDecision }
  /** `decision` is there when policy itself denied, and missing when its answer could not be used. */
  | { status: "denied"; reason: string; decision?: PolicyDecision };

const BINDINGS = ["policyEvaluationId", "runId", "toolCallId", "actionDigest"] as const;
const MAX_BUDGETS = 16;
const MAX_EXPIRY_MS = 366 * 24 * 60 * 60 * 1000;

const isDuration = (value: unknown) => typeof value === "number" && value > 0 && value <= MAX_EXPIRY_MS;
const isAmount = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;
const isLabel = (value: unknown) => value === undefined || (typeof value === "string" && value.length <= 1024);

const FIELD_CHECKS = Object.entries({
  decision: (value) => value === "allow" || value === "deny" || value === "require-approval",
  policyId: isName,
  policyVersion: isContractVersion,
  decidedAt: (value) => typeof value === "string" && !Number.isNaN(Date.parse(value)),
  reason: (value) => value === undefined || typeof value === "string",
  approvers: (value) => value === undefined || isQuorum(value) || isQuorum([value]),
  editable: (value) => value === undefined || (Array.isArray(value) && value.length === 0) || isListOf(value, isName),
  expiresInMs: (value) => value === undefined || isDuration(value),
  budgets: (value) => value === undefined || (Array.isArray(value) && value.length <= MAX_BUDGETS),
  overBudget: (value) => value === undefined || value === "deny" || value === "require-approval",
  decisionId: isLabel,
  revision: isLabel,
} satisfies Partial<Record<keyof PolicyDecision, (value: unknown) => boolean>>);

const BUDGET_CHECKS = Object.entries({ name: isName, amount: isAmount, limit: isAmount, windowMs: isDuration });

/** The path of the first field in a list of budgets that is wrong, missing, unknown or given twice. */
function faultIn(budgets: readonly Budget[] = []): string | undefined {
  for (const [index, budget] of Array.from(budgets).entries()) {
    const fields = Object(budget);
    const fault =
      BUDGET_CHECKS.find(([field, isValid]) => !isValid(fields[field]))?.[0] ??
      Object.keys(fields).find((field) => !BUDGET_CHECKS.some(([known]) => known === field)) ??
      (budgets.findIndex((other) => other.name === budget.name) < index ? "name" : undefined);
    if (fault) return `budgets[${index}].${fault}`;
  }
  return undefined;
}

/**
 * Accepts a decision only if it is well formed and answers exactly this evaluation. Anything else denies.
 *
 * @example
 * const { status } = authorizePolicyDecision(request.evaluation, await port.evaluate(request));
 */
export function authorizePolicyDecision(evaluation: PolicyEvaluationRef, decision: unknown): PolicyAuthorization {
  if (typeof decision !== "object" || decision === null)
    return { status: "denied", reason: "Policy gave no decision." };
  const answer = decision as PolicyDecision;

  const malformed =
    FIELD_CHECKS.find(([field, isValid]) => !isValid(answer[field as keyof PolicyDecision]))?.[0] ??
    (answer.decision === "deny" ? undefined : faultIn(answer.budgets));
  if (malformed) return { status: "denied", reason: `Policy's decision is malformed: check its \`${malformed}\`.` };

  const unbound = BINDINGS.find((field) => !evaluation?.[field] || answer.evaluation?.[field] !== evaluation[field]);
  if (unbound) return { status: "denied", reason: `Policy's decision is bound to another \`${unbound}\`.` };

  if (answer.decision === "allow") return { status: "allowed", decision: answer };
  if (answer.decision === "require-approval") return { status: "approval-required", decision: answer };
  return { status: "denied", reason: answer.reason || `Denied by the policy ${answer.policyId}.`, decision: answer };
}
