import { messageOf } from "../../errors/message-of.ts";
import { argsOf, parseInput } from "../../format/digest.ts";
import { isWrite } from "../../format/effect-class.ts";
import type { Quorum } from "../../format/node.ts";
import { clipNote } from "../../format/payload.ts";
import { isQuorum } from "../../format/validate-node.ts";
import { isPromiseLike } from "../../ports/maybe-promise.ts";
import type { PolicyDecision } from "../../ports/policy.ts";
import { authorizationOf, type PolicyAnswer, signaturesToVerify } from "../../rules/authorization.ts";
import type { CallRequest, Learned } from "../../rules/call-request.ts";
import { authorizePolicyDecision, type PolicyAuthorization } from "../../rules/policy-decision.ts";
import type { Run } from "../../runtime/run.ts";
import type { Call } from "../../state/call.ts";
import { withDeadline } from "../../time/deadline.ts";
import { checkEditor, checkSignature } from "./authenticate.ts";
import { loadInput } from "./load-input.ts";

const DEFAULT_APPROVAL_MS = 24 * 60 * 60 * 1000;
const NO_POLICY =
  "This runtime has no policy, so it denies every write. Pass `policy` to createRuntime, or `allowAll`.";

/** Asks policy and, about the signatures that matter to its answer, the authenticator. */
export async function authorize(run: Run, request: CallRequest, call: Call, input: string): Promise<Learned> {
  const facts = request.principal === call.principal ? request.facts : undefined;
  const answer = await askPolicy(run, call, input, { toolCallId: call.id, principal: call.principal, facts });
  const askedAt = run.now();
  const signatures = signaturesToVerify(call, answer);
  const findings =
    signatures.length === 0 ? [] : await Promise.all(signatures.map((each) => checkSignature(run, call, answer, each)));
  const verified = {
    objections: findings.filter((objection) => objection !== undefined),
    editObjection: call.edit && (await checkEditor(run, call, call.edit, input)),
    note: (reason: string) => run.note(reason),
  };
  return { authorization: authorizationOf(call, answer, askedAt, verified), mustAskAgain: false };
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
    const node = {
      kind: "POLICY_DECISION" as const,
      call: call.id,
      evaluation: policyEvaluationId,
      decision,
      policy: source?.policyId,
      policyVersion: source?.policyVersion,
      decisionId: source?.decisionId,
      revision: source?.revision,
      approvers: undefined,
      expiresAt: undefined,
      payload: run.note(reason),
    };
    const plain = { node, reason: clipNote(reason ?? "") };
    return source && decision !== "deny" && (decision !== "allow" || source.budgets)
      ? { ...plain, ...termsOf(source, run.now()) }
      : plain;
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

/** A copy, so that the policy cannot change what it has answered. */
function termsOf(
  { approvers, editable, budgets, overBudget, expiresInMs = DEFAULT_APPROVAL_MS }: PolicyDecision,
  now: number,
): Partial<PolicyAnswer> {
  const isPlain = approvers?.every((approver) => typeof approver === "string");
  const lists = (isQuorum(approvers) ? approvers : approvers && [approvers]) as Quorum | undefined;
  return {
    approvers: isPlain ? (approvers?.slice() as string[]) : undefined,
    quorum: isPlain
      ? undefined
      : lists?.map((list) => list.map((each) => (typeof each === "string" ? each : { group: each.group }))),
    editable: editable?.length ? [...editable] : undefined,
    expiresAt: now + expiresInMs,
    budgets: budgets?.length ? budgets.map((budget) => ({ ...budget })) : undefined,
    mayExceed: overBudget === "require-approval",
  };
}
