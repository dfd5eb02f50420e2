import { isContractVersion, type PolicyDecision, type PolicyEvaluationRef } from "../ports/policy.ts";

/** What a policy's answer amounts to, once it has been checked. */
export type PolicyAuthorization =
  | { status: "allowed"; decision: PolicyDecision }
  | { status: "approval-required"; decision: PolicyDecision }
  /** `decision` is there when policy itself denied, and missing when its answer could not be used. */
  | { status: "denied"; reason: string; decision?: PolicyDecision };

const BINDINGS = ["policyEvaluationId", "runId", "toolCallId", "actionDigest"] as const;
export const MAX_NAME_LENGTH = 256;
const MAX_APPROVERS = 100;
const MAX_EXPIRY_MS = 366 * 24 * 60 * 60 * 1000;

const isName = (value: unknown) => typeof value === "string" && value !== "" && value.length <= MAX_NAME_LENGTH;
const isLabel = (value: unknown) => value === undefined || (typeof value === "string" && value.length <= 1024);

const FIELD_CHECKS = Object.entries({
  decision: (value) => value === "allow" || value === "deny" || value === "require-approval",
  policyId: isName,
  policyVersion: isContractVersion,
  decidedAt: (value) => typeof value === "string" && !Number.isNaN(Date.parse(value)),
  reason: (value) => value === undefined || typeof value === "string",
  approvers: (value) =>
    value === undefined ||
    (Array.isArray(value) && value.length > 0 && value.length <= MAX_APPROVERS && value.every(isName)),
  expiresInMs: (value) => value === undefined || (typeof value === "number" && value > 0 && value <= MAX_EXPIRY_MS),
  decisionId: isLabel,
  revision: isLabel,
} satisfies Partial<Record<keyof PolicyDecision, (value: unknown) => boolean>>);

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

  const malformed = FIELD_CHECKS.find(([field, isValid]) => !isValid(answer[field as keyof PolicyDecision]));
  if (malformed) return { status: "denied", reason: `Policy's decision is malformed: check its \`${malformed[0]}\`.` };

  const unbound = BINDINGS.find((field) => !evaluation?.[field] || answer.evaluation?.[field] !== evaluation[field]);
  if (unbound) return { status: "denied", reason: `Policy's decision is bound to another \`${unbound}\`.` };

  if (answer.decision === "allow") return { status: "allowed", decision: answer };
  if (answer.decision === "require-approval") return { status: "approval-required", decision: answer };
  return { status: "denied", reason: answer.reason || `Denied by the policy ${answer.policyId}.`, decision: answer };
}
