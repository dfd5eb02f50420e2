import { isWrite } from "../action/effect-class.ts";
import type { PolicyEvaluationRef } from "../control/policy.ts";
import { authorizePolicyDecision, type PolicyAuthorization } from "../control/policy-authorization.ts";
import { messageOf } from "../errors/message-of.ts";
import type { Run } from "../runtime/run.ts";
import { withDeadline } from "../time/deadline.ts";
import type { Command } from "../trajectory/node.ts";
import { clipNote, noteJson } from "../trajectory/payload.ts";
import { type Action, argsOf, inputOf } from "./action.ts";

const DEFAULT_APPROVAL_MS = 24 * 60 * 60 * 1000;
const NO_POLICY =
  "This runtime has no policy, so it denies every write. Pass `policy` to createRuntime, or `allowAll`.";

/** Policy's answer, as the node that would record it. */
export interface PolicyAnswer {
  node: Command<"POLICY_DECISION">;
  reason: string;
}

interface Asker {
  toolCallId: string;
  principal: string | undefined;
  /** As JSON. Without them, the stored ones count. */
  facts: string | undefined;
}

/** Never throws: whatever is not a clear, bound answer in time is a refusal. */
export async function askPolicy(run: Run, action: Action, asker: Asker): Promise<PolicyAnswer> {
  const { policy, environment, limits } = run.engine;
  const { call } = action;
  const evaluation: PolicyEvaluationRef = {
    policyEvaluationId: environment.randomUUID(),
    runId: run.id,
    toolCallId: asker.toolCallId,
    actionDigest: call.digest,
  };

  function answer(
    decision: PolicyAnswer["node"]["decision"],
    reason?: string,
    details?: Partial<PolicyAnswer["node"]>,
  ) {
    const payload = reason === undefined ? undefined : run.payload({ reason: noteJson(reason) });
    const node = {
      kind: "POLICY_DECISION" as const,
      call: call.id,
      evaluation: evaluation.policyEvaluationId,
      decision,
      ...details,
      payload,
    };
    return { node, reason: clipNote(reason ?? "") };
  }

  if (!policy) return isWrite(call.effect) ? answer("deny", NO_POLICY) : answer("allow");
  const input = inputOf(action);
  let authorization: PolicyAuthorization;
  try {
    const pending = policy.evaluate({
      evaluation: { ...evaluation },
      tool: call.tool,
      toolVersion: call.version,
      effect: call.effect,
      args: argsOf(input) as object,
      tenant: run.tenant,
      principal: asker.principal,
      facts: asker.facts === undefined ? (input.facts ?? {}) : JSON.parse(asker.facts),
    });
    authorization = authorizePolicyDecision(
      evaluation,
      await withDeadline(environment, limits.portTimeoutMs, "It", pending),
    );
  } catch (error) {
    return answer("unreachable", `Policy could not decide: ${messageOf(error)}`);
  }

  const { decision } = authorization;
  const source = decision && {
    policy: decision.policyId,
    policyVersion: decision.policyVersion,
    decisionId: decision.decisionId,
    revision: decision.revision,
  };
  if (authorization.status === "denied") return answer("deny", authorization.reason, source);
  const { reason, approvers, expiresInMs = DEFAULT_APPROVAL_MS } = authorization.decision;
  if (authorization.status === "allowed") return answer("allow", reason, source);
  return answer("require-approval", reason, {
    ...source,
    approvers: approvers && [...approvers],
    expiresAt: run.now() + expiresInMs,
  });
}
