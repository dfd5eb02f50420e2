import { contractVersion, type PolicyEvaluationPort } from "@onceward/core";
import { askOpa } from "./ask-opa.ts";
import { endpointOf, type OpaPolicyOptions } from "./options.ts";
import { readAnswer } from "./read-answer.ts";

/**
 * A policy that asks one rule of an Open Policy Agent server. The rule answers a boolean, or
 * `{ decision, reason?, approvers?, expiresInMs?, evaluation? }`. An answer that is undefined, malformed or too large
 * denies for good. No answer in time, a lookup that fails inside the rule, or any status but 200 denies as `retryable`.
 *
 * @example
 * createRuntime({ store, policy: opaPolicy({ url: "http://127.0.0.1:8181", path: "shop/refunds/decision" }) });
 */
export function opaPolicy(options: OpaPolicyOptions): PolicyEvaluationPort {
  const endpoint = endpointOf(options);
  const { policyId = `opa:${endpoint.path}`, args: chooseArgs } = options;
  const policyVersion = contractVersion(options.policyVersion ?? "0.0.0");
  return {
    async evaluate(request) {
      const { evaluation, tool, toolVersion, effect, tenant, principal, facts } = request;
      const args = chooseArgs ? await chooseArgs(request) : request.args;
      const answer = await askOpa(endpoint, { evaluation, tool, toolVersion, effect, args, tenant, principal, facts });
      // An evaluation that the rule echoes comes last, so that it is the one that core checks.
      return {
        evaluation,
        policyId,
        policyVersion,
        decidedAt: new Date().toISOString(),
        ...readAnswer(answer, endpoint.path),
      };
    },
  };
}
