import type { Node } from "../../format/node.ts";
import { type ApprovalAuthenticationPort, isApprovalDecision } from "../../ports/approval.ts";
import type { RunRef } from "../../ports/outcome.ts";
import { mayDecide, signedDecision } from "../../rules/approval.ts";
import type { Call } from "../../state/call.ts";
import { BadLine } from "./verification.ts";

/** Shows that each decision is its actor's, for this call and digest. */
export class ApprovalCheck {
  readonly counts = { verified: 0, unchecked: 0, voided: 0 };
  readonly #authenticator: ApprovalAuthenticationPort | undefined;
  /** A decision that fails is no fault of the history if a worker then voids it, so judgement waits. */
  readonly #suspects = new Map<string, BadLine>();

  constructor(authenticator: ApprovalAuthenticationPort | undefined) {
    this.#authenticator = authenticator;
  }

  /** The earliest failed decision that nobody has voided. */
  get firstSuspect(): BadLine | undefined {
    return this.#suspects.values().next().value;
  }

  /** `call` is as it stands after the node. */
  async take(line: number, node: Node, run: RunRef, call: Call): Promise<void> {
    const suspect = this.#suspects.get(call.id);
    if (node.kind === "APPROVAL_VOIDED" && this.#suspects.delete(call.id)) this.counts.voided++;
    if (suspect && (node.kind === "START" || node.kind === "APPROVAL")) throw suspect;
    if (node.kind === "APPROVAL") await this.#takeDecision(line, node, run, call);
  }

  async #takeDecision(line: number, node: Node<"APPROVAL">, run: RunRef, call: Call): Promise<void> {
    const { actor } = node;
    const signed = signedDecision(run, call, node);
    const bad = (why: string) => new BadLine(line, `the decision on ${JSON.stringify(call.id)} ${why}`);
    if (!isApprovalDecision(signed)) throw bad("is malformed");
    if (node.digest !== call.digest) throw bad("is for another action");
    if (!mayDecide(actor, call.approval?.approvers)) {
      throw bad(`is by ${JSON.stringify(actor)}, whom policy did not name`);
    }

    if (!this.#authenticator) {
      this.counts.unchecked++;
      return;
    }
    const finding = await this.#authenticator.verify(signed);
    if (finding?.authenticated === true) this.counts.verified++;
    else this.#suspects.set(call.id, bad(`is not authentic: ${finding?.reason}`));
  }
}
