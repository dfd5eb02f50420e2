import type { ActionDigest } from "../format/digest.ts";
import type { Command } from "../format/node.ts";
import type { InlinePayload, Payload, ToolFailure } from "../format/payload.ts";
import type { HeldGate } from "../ports/gate.ts";
import type { AttemptRef, BareOutcome } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import type { Authorization } from "./authorization.ts";
import type { EditCheck } from "./edit.ts";
import type { KeyFinding } from "./key.ts";
import type { StartTerms } from "./start.ts";

/** The node that would make a request a new call. */
export type Proposal = Command<"DECISION_SEAL"> & { payload: InlinePayload };

/** One asking for one call. It never changes. */
export interface CallRequest extends StartTerms {
  readonly origin: "callTool" | "execTool" | "requestApproval" | "recovery";
  readonly tool: Tool;
  readonly toolCallId: string;
  readonly seal: string;
  /** The seal of the schema's output, if that differs. */
  readonly outputSeal?: string | undefined;
  readonly principal: string | undefined;
  readonly waitMs: number;
  readonly repeat?: boolean | undefined;
  /** As JSON. Without them, the stored ones count. */
  readonly facts?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  /** How to seal the call if it is new, or why that cannot be done. Neither is there for a call that must exist. */
  readonly proposal?: Proposal | undefined;
  readonly invalid?: ToolFailure | undefined;
  /** For an undo: the call that it takes back. */
  readonly undoes?: string | undefined;
  readonly seen?: readonly string[] | undefined;
  readonly checkedDigest?: string | undefined;
}

/** What the steps so far have found out. Each step answers with the part that it learned. */
export interface Evidence {
  /** When the run's state was last confirmed by the journal. */
  readonly read: "never" | "earlier" | "just-now";
  readonly waitUntil: number;
  readonly waits: number;
  /** The proposal's large arguments, once they are in the store. */
  readonly storedInput: Payload | undefined;
  /** A call's stored input, checked against this digest. */
  readonly input: { digest: ActionDigest; line: string } | undefined;
  /** The call of another principal that policy lets this one join. */
  readonly vettedFor: string | undefined;
  readonly editCheck: EditCheck | undefined;
  readonly authorization: Authorization | undefined;
  /** The call has waited for the gate or its key since policy answered. */
  readonly mustAskAgain: boolean;
  /** The journal has all that it needs to know of why the call does not start. */
  readonly refusalIsRecorded: boolean;
  readonly gate: HeldGate | undefined;
  /** Why the gate could not be had. */
  readonly gateFailure: string | undefined;
  readonly key: KeyFinding | undefined;
  /** The reservation that every budget has accepted. */
  readonly reserved: { callId: string; serial: number } | undefined;
  /** The reservation that this request has tried to release. */
  readonly released: number | undefined;
  /** A start that is in the record, and whose tool has not been invoked. */
  readonly start: Start | undefined;
  readonly falseStarts: number;
  /** The last attempt that this request ran, if it gave no result. */
  readonly failure: { attempt: AttemptRef; error: ToolFailure; payload: Payload } | undefined;
  readonly mustBackOff: boolean;
  /** The attempts of a transactional tool that this request has looked up. */
  readonly reconciled: readonly AttemptRef[];
  /** An answer that rests on nothing more in the run. */
  readonly outcome: BareOutcome | undefined;
}

export type Learned = Partial<Evidence>;

export interface Start {
  readonly callId: string;
  readonly input: string;
  readonly attempt: number;
  readonly ticket: number;
  readonly expiresAt: number;
}

/** What was gathered for one start, and must be gathered again for another. */
export const START_OVER = {
  authorization: undefined,
  mustAskAgain: false,
  refusalIsRecorded: false,
  gate: undefined,
  gateFailure: undefined,
  key: undefined,
  reserved: undefined,
  start: undefined,
} as const satisfies Learned;

export function firstEvidence({ waitMs }: CallRequest, now: number): Evidence {
  return {
    read: "never",
    waitUntil: now + waitMs,
    waits: 0,
    storedInput: undefined,
    input: undefined,
    vettedFor: undefined,
    editCheck: undefined,
    released: undefined,
    falseStarts: 0,
    failure: undefined,
    mustBackOff: false,
    reconciled: [],
    outcome: undefined,
    ...START_OVER,
  };
}
