import { jsonProblem, noteProblem } from "@onceward-dev/operator/text";
import type { CallView } from "../../server/views.ts";
import { serverNow } from "../data/api.ts";
import { dateAndTime } from "../parts/time.tsx";
import { editOf } from "./edit.ts";

export type Action = "approve" | "deny" | "resolve" | "cancel";

/** What a person has typed and chosen so far. */
export interface Draft {
  note: string;
  status?: "applied" | "not-applied" | "abandoned";
  result: string;
  /** As its input holds it. */
  lookedUpAt: string;
  /** The text of each editable argument that was touched. */
  edits: Map<string, string>;
}

export const EMPTY_DRAFT: Draft = { note: "", result: "", lookedUpAt: "", edits: new Map() };

export function resultProblem({ status, result }: Draft): string | undefined {
  const problem = status === "applied" && result.trim() ? jsonProblem(result) : undefined;
  return problem && `The result ${problem}.`;
}

/** Why the server would refuse this answer, or store something else, as far as the page can tell. */
export function problemWith(action: Action, draft: Draft, call: CallView): string | undefined {
  const note = noteProblem(draft.note.trim());
  if (action === "resolve") return note ?? resolutionProblem(draft, call);
  if (action === "approve") return note ?? editOf(draft.edits, call).problems.values().next().value;
  return note;
}

function resolutionProblem(draft: Draft, { need }: CallView): string | undefined {
  if (draft.status === undefined) return "Say what the provider shows.";
  if (draft.status !== "not-applied") return resultProblem(draft);
  const at = Date.parse(draft.lookedUpAt);
  if (Number.isNaN(at)) return "Say when you began the lookup.";
  if (at > serverNow()) return "The time of the lookup is in the future.";
  if (need?.kind !== "unknown" || at >= need.settlesAt) return undefined;
  return `That lookup was too early: the request could still reach the provider until ${dateAndTime(need.settlesAt)}. Look again after that, and say when you did.`;
}

/** The request's body. It names the version and digest that were on the screen. */
export function bodyOf(action: Action, draft: Draft, call: CallView): object {
  const { tenant, runId, toolCallId, version, actionDigest: digest, need } = call;
  const { note: reason, status } = draft;
  const body = { tenant, runId, toolCallId, version, digest, reason };
  if (action === "approve") {
    const { values } = editOf(draft.edits, call);
    const edit = Object.keys(values).length > 0 ? JSON.stringify(values) : undefined;
    return { ...body, edit, overBudget: call.request?.overBudget !== undefined };
  }
  if (action !== "resolve") return body;
  return {
    ...body,
    status,
    attempt: need && "attempt" in need ? need.attempt : undefined,
    result: status === "applied" ? draft.result : undefined,
    lookedUpAt: status === "not-applied" ? Date.parse(draft.lookedUpAt) : undefined,
  };
}

/** What cancelling means for this call, or nothing if it would change nothing. */
export function cancellationOf({ status, need, moments }: CallView): { name: string; effect: string } | undefined {
  if (need?.kind === "expired")
    return { name: "Dismiss", effect: "It leaves the inbox. It had no effect, and never will." };
  if (need?.kind === "undo-stopped") return { name: "Dismiss", effect: "It leaves the inbox, and is not undone." };
  if (need?.kind === "unstarted" && need.undoRequest) {
    return { name: "Stop the undo", effect: "This call and those before it are not undone." };
  }
  if (moments.some(({ kind }) => kind === "CANCELLATION") || (need?.kind === "unknown" && need.retryForbidden))
    return undefined;
  switch (status) {
    case "unknown":
      return { name: "Forbid a retry", effect: "It never starts again. Its outcome must still be resolved." };
    case "running":
      return { name: "Ask it to stop", effect: "Its tool is told to stop, and may still have its effect." };
    case "unstarted":
    case "awaiting-approval":
    case "approved":
      return { name: "Cancel this call", effect: "It never runs, and cannot be brought back." };
    default:
      return undefined;
  }
}
