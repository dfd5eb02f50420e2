import { OncewardError } from "../errors/onceward-error.ts";
import type { Outcome } from "../ports/outcome.ts";

type Unsuccessful = Exclude<Outcome, { status: "succeeded" }>;

/** An outcome other than success, as an error. Its `code` is the outcome's status. */
export class OutcomeError extends OncewardError {
  override name = "OutcomeError";
  readonly outcome: Unsuccessful;

  constructor(outcome: Exclude<Outcome, { status: "succeeded" }>) {
    if (!outcome?.status) throw new OncewardError("invalid-request", "Pass OutcomeError what callTool answered.");
    super(outcome.status, explain(outcome));
    this.outcome = outcome;
  }
}

function explain(outcome: Unsuccessful): string {
  switch (outcome.status) {
    case "failed":
      return outcome.error.message;
    case "denied":
    case "cancelled":
    case "in-progress":
    case "conflict":
      return outcome.reason;
    case "awaiting-approval":
      return "The call needs approval. Have `outcome.request` signed, submit the decision, and call again.";
    case "abandoned":
      return "An operator gave this action up as unknowable, so it does not run. Check its effect by hand.";
    case "unrecorded":
      return `${outcome.reason ?? "The tool ran, but the journal could not be reached."} Keep \`outcome.result\`, and do not repeat the action.`;
    case "blocked": {
      const lost = outcome.blockedBy.find(({ attempt }) => attempt === 0);
      if (lost) {
        return `This business key is held by a call that the run ${JSON.stringify(lost.runId)} no longer has. Restore that run from a backup, or check its effect by hand and use a new key.`;
      }
      const attempts = outcome.blockedBy.map(
        ({ runId, toolCallId, attempt }) =>
          `attempt ${attempt} of ${JSON.stringify(toolCallId)} in the run ${JSON.stringify(runId)}`,
      );
      return `The outcome of ${attempts.join(", and of ")} is unknown. Reconcile it with resume(), or see \`onceward pending\`.`;
    }
  }
}
