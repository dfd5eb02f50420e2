import type { Receipt } from "@onceward/core";

/** Why a call cannot go on by itself. Times are in epoch milliseconds. */
export type Need = { since: number } & (
  | {
      kind: "unknown";
      attempt: number;
      /** When a lookup that finds nothing begins to count. */
      settlesAt: number;
      /** Its result arrived after it was found not applied. */
      disputed: boolean;
    }
  | { kind: "approval"; expiresAt: number }
  /** Approved, or found not applied, and no worker has started it. */
  | { kind: "unstarted"; expiresAt?: number }
);

export function needOf({ effect, status, attempts, approval }: Receipt): Need | undefined {
  if (effect !== "PURE" && effect !== "READ_ONLY" && status !== "running") {
    // The latest first, which is the order in which core takes answers.
    const doubt = attempts.findLast((each) => each.status === "unknown" || each.status === "disputed");
    if (doubt) {
      const { attempt, settlesAt, endedAt, leaseExpiresAt } = doubt;
      const disputed = doubt.status === "disputed";
      return { kind: "unknown", since: endedAt ?? leaseExpiresAt, attempt, settlesAt, disputed };
    }
  }
  if (status === "awaiting-approval" && approval) {
    return { kind: "approval", since: approval.requestedAt, expiresAt: approval.expiresAt };
  }
  const cleared = attempts.findLast((each) => each.status === "not-applied");
  if (status === "approved" && approval) {
    return { kind: "unstarted", since: cleared?.endedAt ?? approval.requestedAt, expiresAt: approval.expiresAt };
  }
  return status === "unstarted" && cleared ? { kind: "unstarted", since: cleared.endedAt ?? 0 } : undefined;
}
