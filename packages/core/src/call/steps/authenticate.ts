import { messageOf } from "../../errors/message-of.ts";
import { digestOfInput } from "../../format/digest.ts";
import { isListOf, isName } from "../../format/validate-node.ts";
import type { ApprovalDecision } from "../../ports/approval.ts";
import { lostGroup, signedDecision } from "../../rules/approval.ts";
import type { Objection } from "../../rules/authorization.ts";
import type { Engine } from "../../runtime/engine.ts";
import type { Run } from "../../runtime/run.ts";
import type { Call, Edit, Signature } from "../../state/call.ts";
import { type ApproverTerms, isApprover } from "../../state/quorum.ts";
import { withDeadline } from "../../time/deadline.ts";

/** The groups of an authentic decision's actor, or why it does not count. Never throws. */
export async function authenticate(
  { authenticator, environment, limits }: Engine,
  decision: ApprovalDecision,
): Promise<{ groups?: string[]; objection?: Omit<Objection, "signature"> }> {
  const refusal = (reason: string, isCertain: boolean) => ({ objection: { reason, isCertain } });
  if (!authenticator) return refusal("this runtime has no authenticator. Pass `authenticator` to createRuntime", false);
  try {
    const finding = await withDeadline(
      environment,
      limits.portTimeoutMs,
      "It",
      authenticator.verify(structuredClone(decision)),
    );
    if (finding?.authenticated !== true)
      return refusal(String(finding?.reason ?? "the authenticator did not accept it"), true);
    if (!finding.groups?.length) return {};
    return isListOf(finding.groups, isName)
      ? { groups: [...finding.groups] }
      : refusal("the authenticator's `groups` are not a list of up to 100 names", false);
  } catch (error) {
    return refusal(`the authenticator failed (${messageOf(error)})`, false);
  }
}

/** Nothing, if the signature is authentic and policy still lets its actor approve. */
export async function checkSignature(
  run: Run,
  call: Call,
  terms: ApproverTerms,
  signature: Signature,
): Promise<Objection | undefined> {
  const { actor } = signature;
  if (!isApprover(terms, signature))
    return { signature, reason: `policy no longer lets ${actor} approve it`, isCertain: true };
  const { groups, objection } = await authenticate(
    run.engine,
    signedDecision(run, call, signature, call.overBudget?.budgets),
  );
  if (objection) return { signature, ...objection };
  const group = lostGroup(terms, signature, groups);
  return group === undefined
    ? undefined
    : { signature, reason: `${actor} is not in the group ${group}`, isCertain: true };
}

/** Nothing, if the editor signed exactly these arguments. The call may have been revised since. */
export async function checkEditor(
  run: Run,
  call: Call,
  { signature, version, effect }: Edit,
  input: string,
): Promise<Objection | undefined> {
  if (!signature) return { signature, reason: "nobody signed it", isCertain: true };
  const digest = digestOfInput({ ...call, version, effect }, run.tenant, input);
  const { objection } = await authenticate(
    run.engine,
    signedDecision(run, { id: call.id, digest }, signature, signature.overBudget),
  );
  return objection && { signature, ...objection };
}
