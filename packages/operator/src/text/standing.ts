import type { Receipt, Undoing } from "@onceward/core";
import type { InboxItem } from "../inbox.ts";
import { progressOf } from "./approvers.ts";

type Call = Pick<Receipt, "status" | "duplicateOf" | "appliedTwice" | "undone"> & {
  need?: InboxItem;
  /** Its request ran out, which a receipt shows only as denied. */
  expired?: boolean;
};

const NEED_WORDS: Partial<Record<InboxItem["kind"], string>> = {
  "clock-ahead": "unknown",
  expired: "expired",
  "out-of-attempts": "stalled",
  "key-held": "held up",
  "undo-stopped": "undo stopped",
};

/** A call's status, or a truer word where the status alone would mislead. */
export function callStatusWord({ status, duplicateOf, appliedTwice, undone, need, expired }: Call): string {
  if (undone) return "undone";
  if (need?.kind === "unstarted" && need.undoRequest) return "to be undone";
  if (need?.kind === "unknown" && need.disputed) return "disputed";
  if (appliedTwice) return "applied twice";
  if (duplicateOf) return "did not run";
  return (need && NEED_WORDS[need.kind]) ?? (expired ? "expired" : status.replace("-", " "));
}

/** Where a call stands, and what happens to it next. */
export function standingOf({ status, duplicateOf, appliedTwice, undone, need, expired }: Call): string {
  const progress = need?.kind === "approval" && progressOf(need);
  if (progress) return `It has ${progress}.`;
  if (need) return `${need.why} ${consequenceOf(need)}${need.nextStep}`;
  if (undone) return "It succeeded, and has since been undone.";
  if (appliedTwice) return "It was applied twice. Undo one at the provider.";
  if (duplicateOf) return "It did not run. Another call with its business key had succeeded, and gave it the result.";
  if (expired) return "Its request expired before it started, so it had no effect.";
  switch (status) {
    case "approved":
    case "unstarted":
      return "It has not started. It may be waiting for policy, its gate or a blocked run.";
    case "awaiting-approval":
      return "It awaits approval.";
    case "running":
    case "unknown":
      return `It is ${status}, and its outcome is still open.`;
    case "succeeded":
      return "It has succeeded, and will not run again.";
    case "abandoned":
      return "It is abandoned, and will not run again.";
    default:
      return `It has ended with no effect (${status}).`;
  }
}

export function undoWords(status: Undoing["status"]): string {
  return {
    waiting: "It is under way, the last call first. No other write starts in the run until it ends.",
    undone: "It has ended. Calls that are kept still stand.",
    stopped: "It stopped, so that call and those before it still stand.",
  }[status];
}

function consequenceOf(need: InboxItem): string {
  if (need.kind !== "unknown") return "";
  return `Attempt ${need.attempt} blocks the run${need.retryForbidden ? ", and a retry is forbidden" : ""}. `;
}
