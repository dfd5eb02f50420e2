import type { Receipt } from "@onceward/core";
import { needOf } from "./need.ts";

/** Recovery gives up after this many attempts, as core's docs say. */
const MAX_AUTOMATIC_ATTEMPTS = 3;

/** Where a call stands, and what happens to it next. */
export function aftermathOf(receipt: Receipt): string {
  const need = needOf(receipt);
  if (need?.kind === "unknown") return `Attempt ${need.attempt} is unknown, and blocks the run until it is resolved.`;
  switch (receipt.status) {
    case "approved":
    case "unstarted":
      return receipt.attempts.filter(({ status }) => status !== "not-started").length >= MAX_AUTOMATIC_ATTEMPTS
        ? "It has used its automatic attempts, so it starts only if the agent asks for it again."
        : need
          ? "It starts when the agent asks again, or when a worker resumes or recovers the run."
          : "It has not started. It may be waiting for policy, its gate, a blocked run or the holder of its business key.";
    case "awaiting-approval":
      return "It awaits approval.";
    case "running":
      return "It is running, and its outcome is still open.";
    case "succeeded":
      return "It has succeeded, and will not run again.";
    case "abandoned":
      return "It is abandoned, and will not run again.";
    default:
      return `It has ended with no effect (${receipt.status}).`;
  }
}
