import type { Node, Quorum } from "../format/node.ts";
import { corrupt } from "../format/validate-node.ts";
import type { Approval, Call, Signature } from "./call.ts";
import { isSatisfied } from "./quorum.ts";

type ApprovalNode = Node<
  | "QUORUM"
  | "POLICY_DECISION"
  | "APPROVAL"
  | "SIGNATURE"
  | "APPROVAL_VOIDED"
  | "SIGNATURE_VOIDED"
  | "EDIT"
  | "OVER_BUDGET"
>;

/** The call after a node about its authorization. */
export function evolveApproval(call: Call, node: ApprovalNode): Call {
  if (node.kind === "QUORUM") return { ...call, nextQuorum: node.lists };
  if (node.kind === "POLICY_DECISION")
    return afterPolicy({ ...call, decision: node.decision, nextQuorum: undefined }, node, call.nextQuorum);
  // The policy decision that follows opens a new request.
  if (node.kind === "OVER_BUDGET") return { ...call, overBudget: node, approval: undefined, decision: undefined };

  const { approval } = call;
  if (!approval) throw corrupt("an approval answers no request");
  const apartFrom = (actor: string) => approval.signatures.filter((signature) => signature.actor !== actor);
  switch (node.kind) {
    case "APPROVAL_VOIDED":
      return { ...call, approval: tallied({ ...approval, voided: node.payload }, []) };
    case "SIGNATURE_VOIDED":
      return { ...call, approval: tallied({ ...approval, voided: node.payload }, apartFrom(node.actor)) };
    case "EDIT": {
      if (!node.payload) throw corrupt("an edit has no arguments");
      const { from, digest } = node;
      const seals = [...(call.edit?.seals ?? []), node.seal];
      const edit = { from, digest, seals, version: call.version, effect: call.effect, signature: undefined };
      const checks = call.checks && "required";
      return {
        ...call,
        digest,
        input: node.payload,
        edit,
        checks,
        decision: undefined,
        approval: tallied(approval, []),
      };
    }
    default: {
      if (node.decision === "deny") return { ...call, approval: { ...approval, answer: node }, ending: node };
      const signed = tallied(approval, [...apartFrom(node.actor), node]);
      const edit = call.edit && "editedFrom" in node && node.editedFrom ? { ...call.edit, signature: node } : call.edit;
      return { ...call, approval: signed, edit, queued: call.queued || signed.answer !== undefined };
    }
  }
}

function afterPolicy(call: Call, node: Node<"POLICY_DECISION">, quorum: Quorum | undefined): Call {
  const { approval } = call;
  if (node.decision === "deny") return { ...call, ending: node };
  if (node.decision === "allow")
    return approval && !approval.answer ? { ...call, approval: undefined, overBudget: undefined } : call;
  if (node.decision !== "require-approval") return call;
  const { at: requestedAt, expiresAt = node.at, approvers, editable, payload: reason } = node;
  const request = approval ?? { requestedAt, expiresAt, reason, signatures: [], answer: undefined, voided: undefined };
  return { ...call, approval: tallied({ ...request, approvers, quorum, editable }, request.signatures) };
}

function tallied(approval: Approval, signatures: readonly Signature[]): Approval {
  return { ...approval, signatures, answer: isSatisfied(approval, signatures) ? signatures.at(-1) : undefined };
}
