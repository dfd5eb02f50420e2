import {
  type ApprovalRequest,
  type SignApprovalOptions,
  signApproval,
  submitApproval,
  type Trajectory,
} from "@onceward/core";

/** What `signApproval` needs besides the decision and the actor, who is the run's `principal`. */
export type Signer = Omit<SignApprovalOptions, "decision" | "actor" | "reason" | "args">;

/** The signed-in user's part in approvals. */
export class Confirmations {
  readonly #trajectory: Trajectory;
  readonly #signer: Signer | undefined;
  readonly #signed = new Set<string>();

  constructor(trajectory: Trajectory, signer: Signer | undefined) {
    this.#trajectory = trajectory;
    this.#signer = signer;
  }

  /** Whether policy named the user, and still lacks their signature. A request to anyone at all is not theirs. */
  isUsers({ approvers = [], toolCallId }: ApprovalRequest): boolean {
    const { principal } = this.#trajectory;
    if (!this.#signer || principal === undefined || this.#signed.has(toolCallId)) return false;
    return approvers.flat().includes(principal);
  }

  async sign(request: ApprovalRequest, decision: "approve" | "deny"): Promise<void> {
    const actor = this.#trajectory.principal as string;
    await submitApproval(this.#trajectory, signApproval(request, { ...(this.#signer as Signer), decision, actor }));
    this.#signed.add(request.toolCallId);
  }
}
