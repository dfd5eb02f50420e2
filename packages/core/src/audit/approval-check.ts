import { type ApprovalAuthenticationPort, isApprovalDecision, mayDecide } from "../control/approval.ts";
import type { RunRef } from "../recovery/list-runs.ts";
import type { Call } from "../trajectory/call.ts";
import type { Node } from "../trajectory/node.ts";
import { BadLine } from "./verification.ts";

/** Shows that each decision is its actor's, for this call and digest, and that nothing started without one. */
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
    if (node.kind !== "START") return;

    const name = JSON.stringify(call.id);
    if (call.ending) throw new BadLine(line, `${name} starts after it was denied, cancelled or ended`);
    if (call.approval && !call.approval.answer) throw new BadLine(line, `${name} starts without its approval`);
  }

  async #takeDecision(line: number, node: Node<"APPROVAL">, run: RunRef, call: Call): Promise<void> {
    const { decision, actor, expiresAt, proof } = node;
    // Built from the run and the call, so that a signature copied from elsewhere fails.
    const signed = { ...run, toolCallId: call.id, actionDigest: call.digest, decision, actor, expiresAt, proof };
    const bad = (why: string) => new BadLine(line, `the decision on ${JSON.stringify(call.id)} ${why}`);
    if (!isApprovalDecision(signed)) throw bad("is malformed");
    if (node.digest !== call.digest) throw bad("is for another action");
    const approvers = call.approval?.approvers;
    if ((approvers !== undefined && !Array.isArray(approvers)) || !mayDecide(actor, approvers)) {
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
