import type { Node } from "../../format/node.ts";
import { type ApprovalAuthenticationPort, isApprovalDecision } from "../../ports/approval.ts";
import type { RunRef } from "../../ports/outcome.ts";
import { lostGroup, signedDecision } from "../../rules/approval.ts";
import type { Call, Signature } from "../../state/call.ts";
import { isApprover } from "../../state/quorum.ts";
import { BadLine } from "./verification.ts";

/** Shows that each decision is its actor's, for this call and digest. */
export class ApprovalCheck {
  readonly counts = { verified: 0, unchecked: 0, voided: 0 };
  readonly #authenticator: ApprovalAuthenticationPort | undefined;
  /** A decision that fails is no fault of the history if a worker then voids it, so judgement waits. */
  readonly #suspects = new Set<{ call: string; actor: string; isEdit: boolean; fault: BadLine }>();

  constructor(authenticator: ApprovalAuthenticationPort | undefined) {
    this.#authenticator = authenticator;
  }

  /** The earliest failed decision that nobody has voided. */
  get firstSuspect(): BadLine | undefined {
    return this.#suspects.values().next().value?.fault;
  }

  /** `call` is as it stands after the node. */
  async take(line: number, node: Node, run: RunRef, call: Call): Promise<void> {
    for (const suspect of this.#suspects) {
      if (suspect.call !== call.id) continue;
      if (node.kind === "START" || node.kind === "APPROVAL") throw suspect.fault;
      const isThrownOut = suspect.isEdit
        ? node.kind === "POLICY_DECISION" && node.decision === "deny"
        : node.kind === "APPROVAL_VOIDED" ||
          node.kind === "EDIT" ||
          (node.kind === "SIGNATURE_VOIDED" && node.actor === suspect.actor);
      if (isThrownOut && this.#suspects.delete(suspect)) this.counts.voided++;
    }
    if (node.kind === "APPROVAL" || node.kind === "SIGNATURE") await this.#takeDecision(line, node, run, call);
  }

  async #takeDecision(line: number, node: Signature, run: RunRef, call: Call): Promise<void> {
    const { actor } = node;
    const terms = call.approval ?? {};
    const signed = signedDecision(run, call, node, call.overBudget?.budgets);
    const bad = (why: string) => new BadLine(line, `the decision on ${JSON.stringify(call.id)} ${why}`);
    if (!isApprovalDecision(signed)) throw bad("is malformed");
    if (node.digest !== call.digest || (node.editedFrom && node.editedFrom !== call.edit?.from))
      throw bad("is for another action");
    if (!isApprover(terms, node)) throw bad(`is by ${JSON.stringify(actor)}, whom policy did not name`);

    if (!this.#authenticator) {
      this.counts.unchecked++;
      return;
    }
    const suspect = (why: string) =>
      this.#suspects.add({ call: call.id, actor, isEdit: !!node.editedFrom, fault: bad(why) });
    const finding = await this.#authenticator.verify(signed);
    const group = finding?.authenticated === true ? lostGroup(terms, node, finding.groups) : undefined;
    if (finding?.authenticated !== true) suspect(`is not authentic: ${finding?.reason}`);
    else if (group !== undefined) suspect(`counts for the group ${JSON.stringify(group)}, which nobody vouches for`);
    else this.counts.verified++;
  }
}
