import type { ToolFailure } from "../format/payload.ts";
import type { Json } from "../format/strict-json.ts";
import type { ApprovalRequest } from "./approval.ts";

/** An outcome without its call id. */
export type BareOutcome<Result = unknown> =
  | {
      status: "succeeded";
      result: Result;
      /** The tool did not run now. */
      replayed: boolean;
      /** The twin, or the holder of the business key, that supplied the result. */
      duplicateOf?: CallRef;
      /** The effect happened, but its result was not stored or has been pruned, so `result` is undefined. */
      resultOmitted?: true;
      /** The places in `result` that JSON has emptied, such as a `Map` at `result.lines`. At most 100. */
      resultGaps?: string[];
      /** What the tool got, if an approver changed the arguments. */
      editedArgs?: Json;
      /** It has been undone since, so `result` no longer holds. */
      undone?: true;
    }
  /** Invalid arguments, a read that threw, or a write that is known not to have applied. */
  | { status: "failed"; error: ToolFailure }
  /** With `retryable`, no decision could be had, and the same call may be asked again. */
  | { status: "denied"; reason: string; retryable: boolean }
  /** Have the request signed, submit the decision, and ask again from any process. */
  | { status: "awaiting-approval"; request: ApprovalRequest }
  /** Cancelled with no effect. */
  | { status: "cancelled"; reason: string }
  /** Another worker, or the gate, was still busy after `waitMs`. Ask again. */
  | { status: "in-progress"; reason: string }
  /** These attempts have an unknown outcome. `error` is there if this call's own attempt has just gone wrong. */
  | { status: "blocked"; blockedBy: AttemptRef[]; error?: ToolFailure }
  /** An operator gave this call, its twin or its key's holder up as unknowable. It does not run. */
  | { status: "abandoned" }
  /** This call id, or this business key, is bound to other arguments. */
  | { status: "conflict"; reason: string }
  /** The tool returned, and the journal stayed unreachable. The runtime keeps trying, unless `reason` says why not. */
  | { status: "unrecorded"; result: Result; reason?: string };

/** How a call ended, or why it has not. `toolCallId` is the id that was given, or the one that was made up for it. */
export type Outcome<Result = unknown> = BareOutcome<Result> & { toolCallId: string };

/** Where a call stands. The last six are final, though a late result can still show that a write succeeded. */
export type CallStatus =
  | "unstarted"
  | "awaiting-approval"
  | "approved"
  | "running"
  | "unknown"
  | "succeeded"
  | "failed"
  | "denied"
  | "cancelled"
  | "conflict"
  | "abandoned";

/** Names a run. */
export interface RunRef {
  tenant: string;
  runId: string;
}

/** Names a call among all the runs of a tenant. */
export interface CallRef {
  runId: string;
  toolCallId: string;
}

/** Names one attempt of a call. */
export interface AttemptRef extends CallRef {
  attempt: number;
}

/** An operator's answer about one attempt. */
export interface Resolution {
  /** "not-applied" lets the call start again. "abandoned" unblocks the run, and the call never runs again. */
  status: "applied" | "not-applied" | "abandoned";
  actor: string;
  /** For "applied": what replays should get. Without it they get `resultOmitted`. */
  result?: unknown;
  reason?: string;
  /** When the lookup behind this answer began, in epoch milliseconds. Default: now. */
  lookedUpAt?: number;
}
