import type { CallRef } from "@onceward/core";
import type { HistoryEntry } from "@onceward/core/audit";
import { allOf } from "../text/approvers.ts";
import { count } from "../text/quantity.ts";

/** What a call is doing between two moments. */
export type Phase = "waiting" | "approval" | "running" | "unknown" | "ended";

/** One thing that happened to a call. */
export interface Moment {
  at: number;
  /** The node's kind, or `SILENT` for a worker that never reported back, which leaves no node. */
  kind: HistoryEntry["kind"] | "SILENT";
  text: string;
  /** A reason or an error, in its writer's words. */
  note?: string;
  attempt?: number;
  /** Another call that it speaks of. */
  other?: CallRef;
  /** The phase that it begins, if any. */
  begins?: Phase;
}

type Telling = Pick<Moment, "text" | "begins" | "other">;

const POLICY = {
  allow: { text: "allowed it" },
  deny: { text: "denied it", begins: "ended" },
  "require-approval": { text: "asked for approval", begins: "approval" },
  unreachable: { text: "could not be reached" },
} as const;

const RESOLUTION = {
  applied: { text: "applied", begins: "ended" },
  "not-applied": { text: "not applied", begins: "waiting" },
  abandoned: { text: "abandoned", begins: "ended" },
} as const;

/** Nothing, for a node that says nothing new to a person. */
export function momentOf(entry: HistoryEntry): Moment | undefined {
  const telling = tell(entry);
  const attempt = "attempt" in entry ? entry.attempt : undefined;
  const other = "holderRun" in entry ? { runId: entry.holderRun, toolCallId: entry.holderCall } : undefined;
  return (
    telling && {
      at: entry.at,
      kind: entry.kind,
      other,
      ...telling,
      note: entry.reason ?? entry.error?.message,
      attempt,
    }
  );
}

function tell(entry: HistoryEntry): Telling | undefined {
  switch (entry.kind) {
    case "DECISION_SEAL":
      return { text: `Asked for by ${entry.principal ?? "the agent"}`, begins: "waiting" };
    case "DUPLICATE":
      return { text: `Duplicate stopped: ${entry.principal ?? "the agent"} asked again as ${entry.call}` };
    case "REVISION":
      return { text: `Revised for version ${entry.version} of the tool` };
    case "POLICY_DECISION": {
      const policy = ["Policy", entry.policy, entry.policyVersion].filter(Boolean).join(" ");
      const from = entry.approvers ? ` from ${entry.approvers.join(" or ")}` : "";
      return { ...POLICY[entry.decision], text: `${policy} ${POLICY[entry.decision].text}${from}` };
    }
    case "APPROVAL":
      return entry.decision === "approve"
        ? { text: `Approved by ${entry.actor}`, begins: "waiting" }
        : { text: `Denied by ${entry.actor}`, begins: "ended" };
    case "QUORUM":
      return { text: `from ${allOf(entry.lists)}` };
    case "SIGNATURE": {
      const groups = entry.memberOf?.length ? ` of ${entry.memberOf.join(", ")}` : "";
      const person = `${entry.actor}${groups}${entry.issuer ? `, through ${entry.issuer}` : ""}`;
      if (entry.decision === "deny") return { text: `Denied by ${person}`, begins: "ended" };
      return {
        text: `${entry.editedFrom ? "Edited and approved" : "Approved"}${entry.overBudget ? " over budget" : ""} by ${person}`,
      };
    }
    case "SIGNATURE_VOIDED":
      return { text: `A worker voided the approval of ${entry.actor}`, begins: "approval" };
    case "EDIT":
      return { text: "The arguments were changed, so earlier approvals no longer count", begins: "approval" };
    case "EDIT_REFUSED": {
      const why =
        entry.outcome === "failed" ? "do not fit the tool" : "change its business key, or repeat another call";
      return { text: `Refused: the edited arguments ${why}`, begins: "ended" };
    }
    case "OVER_BUDGET":
      return { text: `It would exceed ${count(entry.budgets.length, "budget")}` };
    case "RESERVING":
      return { text: `Asked for room in ${count(entry.budgets.length, "budget")}` };
    case "RESERVATION_RELEASED":
      return { text: "It no longer counts against its budgets" };
    case "CHECKS_REQUIRED":
      return { text: "Its framework's own checks must pass too" };
    case "CHECKS_PASSED":
      return { text: "Its framework's own checks passed" };
    case "APPROVAL_VOIDED":
      return { text: "A worker voided the approval", begins: "approval" };
    case "APPROVAL_EXPIRED":
      return { text: "The time for approval and start ran out", begins: "ended" };
    case "CANCELLATION":
      return { text: `Cancelled by ${entry.actor}${entry.undoRequest ? ", for an undo" : ""}`, begins: "ended" };
    case "START":
      return { text: `Attempt ${entry.attempt} started on worker ${entry.runtime.slice(0, 8)}`, begins: "running" };
    case "NOT_STARTED":
      return { text: `Attempt ${entry.attempt} never invoked the tool`, begins: "waiting" };
    case "RESULT":
    case "OBSERVATION":
      if (entry.attempt === undefined) return undefined;
      return {
        text: `Attempt ${entry.attempt} succeeded${entry.omitted ? ", with no result kept" : ""}`,
        begins: "ended",
      };
    case "FAILURE":
      return { text: `Attempt ${entry.attempt} failed with no effect`, begins: "ended" };
    case "UNKNOWN":
      return { text: `Attempt ${entry.attempt} ended with its outcome unknown`, begins: "unknown" };
    case "RESOLUTION": {
      const { text, begins } = RESOLUTION[entry.status];
      const proof = entry.final ? ", on the database's proof" : "";
      return { text: `Attempt ${entry.attempt} resolved as ${text} by ${entry.actor}${proof}`, begins };
    }
    case "UNDO":
      return { text: `Call ${entry.call} is to undo call ${entry.of}` };
    case "UNDO_KEPT":
      return { text: "An undo kept it, as it has no undo or no effect of its own" };
    case "UNDO_STOPPED":
      return { text: "An undo stopped at it" };
    case "KEY_REPLAY":
      return {
        text: `Duplicate stopped: ${holderIn(entry)} has the same business key, and succeeded`,
        begins: "ended",
      };
    case "KEY_CONFLICT":
      return { text: `Refused: ${holderIn(entry)} has the same business key, with other arguments`, begins: "ended" };
    case "KEY_ABANDONED":
      return { text: `Refused: ${holderIn(entry)} has the same business key, and was abandoned`, begins: "ended" };
    default:
      return undefined;
  }
}

function holderIn({ holderCall, holderRun }: { holderCall: string; holderRun: string }): string {
  return `call ${holderCall} of run ${holderRun}`;
}
