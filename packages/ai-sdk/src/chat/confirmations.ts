import {
  type ApprovalRequest,
  type CallDetails,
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

  constructor(trajectory: Trajectory, signer: Signer | undefined) {
    this.#trajectory = trajectory;
    this.#signer = signer;
  }

  /** Whether policy named the user, and still lacks their signature. A request to anyone at all is not theirs. */
  isUsers({ approvers = [], quorum = [approvers], filledBy = [] }: ApprovalRequest): boolean {
    const { principal } = this.#trajectory;
    if (!this.#signer || principal === undefined || filledBy.includes(principal)) return false;
    return quorum.some((list, index) => !filledBy[index] && list.includes(principal));
  }

  async sign(request: ApprovalRequest, decision: "approve" | "deny"): Promise<void> {
    const actor = this.#trajectory.principal as string;
    await submitApproval(this.#trajectory, signApproval(request, { ...(this.#signer as Signer), decision, actor }));
  }

  /** Whether the call cannot start until the user confirms it, for policy or for the tool's own `needsApproval`. */
  areNeededFor({ request, status, awaitsChecks }: CallDetails): boolean {
    return request ? this.isUsers(request) : status === "approved" && awaitsChecks === true;
  }
}

/** Travels to the page with a confirmation and back, so that the user's answer covers only what they were shown. */
export const descriptorOf = ({ actionDigest, overBudget = [] }: ApprovalRequest) => ({ actionDigest, overBudget });
