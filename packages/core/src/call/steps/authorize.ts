import { messageOf } from "../../errors/message-of.ts";
import { argsOf, parseInput } from "../../format/digest.ts";
import { isWrite } from "../../format/effect-class.ts";
import { clipNote } from "../../format/payload.ts";
import type { ApprovalDecision } from "../../ports/approval.ts";
import { isPromiseLike } from "../../ports/maybe-promise.ts";
import type { PolicyDecision } from "../../ports/policy.ts";
import { mayDecide, signedDecision } from "../../rules/approval.ts";
import { approvalToVerify, authorizationOf, type Objection, type PolicyAnswer } from "../../rules/authorization.ts";
import type { CallRequest, Learned } from "../../rules/call-request.ts";
import { authorizePolicyDecision, type PolicyAuthorization } from "../../rules/policy-decision.ts";
import type { Engine } from "../../runtime/engine.ts";
import type { Run } from "../../runtime/run.ts";
import type { Call } from "../../state/call.ts";
import { withDeadline } from "../../time/deadline.ts";
import { loadInput } from "./load-input.ts";

const DEFAULT_APPROVAL_MS = 24 * 60 * 60 * 1000;
const NO_POLICY =
  "This runtime has no policy, so it denies every write. Pass `policy` to createRuntime, or `allowAll`.";

/** Asks policy and, if that wants the approval which the call has, the authenticator. */
export async function authorize(run: Run, request: CallRequest, call: Call, input: string): Promise<Learned> {
  const facts = request.principal === call.principal ? request.facts : undefined;
  const answer = await askPolicy(run, call, input, { toolCallId: call.id, principal: call.principal, facts });
  const askedAt = run.now();
  const approval = approvalToVerify(call, answer);
  const objection =
    approval &&
    (mayDecide(approval.actor, answer.node.approvers)
      ? await objectionTo(run.engine, signedDecision(run, call, approval))
      : { reason: `policy no longer lets ${approval.actor} approve it`, isCertain: true });
  return {
    authorization: authorizationOf(call, answer, objection, askedAt, (why) => run.note(why)),
    mustAskAgain: false,
  };
}

/** A replay discloses a result, so another principal joins a call only if policy does not deny it that action. */
export async function vetCaller(
  run: Run,
  { toolCallId, principal, facts = "{}" }: CallRequest,
  call: Call,
): Promise<Learned> {
  const { node, reason } = await askPolicy(run, call, await loadInput(run, call), { toolCallId, principal, facts });
  if (node.decision !== "deny" && node.decision !== "unreachable") return { vettedFor: call.id };
  return { outcome: { status: "denied", reason, retryable: node.decision === "unreachable" } };
}

/** Never throws: whatever is not a clear, bound answer in time is a refusal. */
async function askPolicy(
  run: Run,
  call: Call,
  line: string,
  asker: Pick<CallRequest, "toolCallId" | "principal" | "facts">,
  mayAskAgain = true,
): Promise<PolicyAnswer> {
  const { policy, environment, limits } = run.engine;
  const policyEvaluationId = environment.randomUUID();
  const evaluation = { policyEvaluationId, runId: run.runId, toolCallId: asker.toolCallId, actionDigest: call.digest };

  function answer(decision: PolicyAnswer["node"]["decision"], reason?: string, source?: PolicyDecision): PolicyAnswer {
    const asks = decision === "require-approval";
    const node = {
      kind: "POLICY_DECISION" as const,
      call: call.id,
      evaluation: policyEvaluationId,
      decision,
      policy: source?.policyId,
      policyVersion: source?.policyVersion,
      decisionId: source?.decisionId,
      revision: source?.revision,
      approvers: asks ? source?.approvers?.slice() : undefined,
      expiresAt: asks ? run.now() + (source?.expiresInMs ?? DEFAULT_APPROVAL_MS) : undefined,
      payload: run.note(reason),
    };
    return { node, reason: clipNote(reason ?? "") };
  }

  if (!policy) return isWrite(call.effect) ? answer("deny", NO_POLICY) : answer("allow");
  const input = parseInput(line);
  let checked: PolicyAuthorization;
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
    const dueAt = run.now() + limits.portTimeoutMs;
    const decision = await withDeadline(environment, limits.portTimeoutMs, "It", pending);
    if (isPromiseLike(pending) && run.now() > dueAt) {
      // This process was held up, which is no outage. But the answer may be old by now.
      if (mayAskAgain) return askPolicy(run, call, line, asker, false);
      throw new Error(`It did not answer within ${limits.portTimeoutMs} ms.`);
    }
    checked = authorizePolicyDecision(evaluation, decision);
  } catch (error) {
    return answer("unreachable", `Policy could not decide: ${messageOf(error)}`);
  }
  if (checked.status === "denied") return answer("deny", checked.reason, checked.decision);
  return answer(checked.status === "allowed" ? "allow" : "require-approval", checked.decision.reason, checked.decision);
}

/** Nothing, if the decision is authentic. Never throws. */
export async function objectionTo(engine: Engine, decision: ApprovalDecision): Promise<Objection | undefined> {
  const { authenticator, environment, limits } = engine;
  if (!authenticator) {
    return { reason: "this runtime has no authenticator. Pass `authenticator` to createRuntime", isCertain: false };
  }
  try {
    const finding = await withDeadline(environment, limits.portTimeoutMs, "It", authenticator.verify({ ...decision }));
    if (finding?.authenticated === true) return undefined;
    return { reason: String(finding?.reason ?? "the authenticator did not accept it"), isCertain: true };
  } catch (error) {
    return { reason: `the authenticator failed (${messageOf(error)})`, isCertain: false };
  }
}
