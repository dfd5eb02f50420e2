import type { Run } from "../runtime/run.ts";
import type { Call } from "../trajectory/call.ts";
import type { Arrival } from "../trajectory/identity.ts";
import type { AttemptRef } from "../trajectory/liveness.ts";
import type { Payload, ToolFailure } from "../trajectory/payload.ts";
import type { RetryPermit } from "../trajectory/standing.ts";
import type { Proposal } from "./proposal.ts";
import type { Tool } from "./tool.ts";

export const DEFAULT_WAIT_MS = 30_000;

export const DRAINING = { status: "in-progress", reason: "This worker is shutting down. Ask another." } as const;

/** One asking for one call: by `callTool`, by `execTool` or by recovery. */
export interface Visit {
  readonly run: Run;
  readonly tool: Tool;
  readonly arrival: Arrival;
  readonly principal: string | undefined;
  /** As JSON. Without them, the stored ones count. */
  readonly facts?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly waitMs: number;
  /** `execTool` records a `RESULT`, and leaves the `OBSERVATION` to `commitStep`. */
  readonly resultKind: "RESULT" | "OBSERVATION";
  /** How to seal the call if it is new, or why that cannot be done. Neither is there for a call that must exist. */
  readonly proposal?: Proposal | undefined;
  readonly invalid?: ToolFailure | undefined;
  readonly stopsBeforeStart?: true;
  readonly byRecovery?: true;
  /** The tool is not shown its `idempotencyKey`, so no proof can cover a retry. */
  readonly hidesKey?: boolean;
  readonly progress: Progress;
}

/** What a visit has been through. */
export interface Progress {
  waitUntil: number;
  pauses: number;
  falseStarts: number;
  /** The proposal's large arguments, once they are in the store. */
  storedInput?: Payload;
  /** The call of another principal that policy lets this one join. */
  vettedFor?: string;
  /** The last attempt that this visit ran, if it gave no result. */
  lastFailure?: { attempt: AttemptRef; error: ToolFailure };
}

export function newProgress(run: Run, waitMs: number): Progress {
  return { waitUntil: run.now() + waitMs, pauses: 0, falseStarts: 0 };
}

/** A visit to a call that is already sealed. */
export function revisit(
  run: Run,
  tool: Tool,
  call: Call,
  { principal, waitMs, resultKind }: Pick<Visit, "principal" | "waitMs" | "resultKind">,
): Visit {
  const arrival = { toolCallId: call.id, seal: call.seal, effect: tool.effect, repeat: false, repeatAfterMs: Infinity };
  return { run, tool, arrival, principal, waitMs, resultKind, progress: newProgress(run, waitMs) };
}

export function permitFor({ run: { engine }, tool, hidesKey }: Visit): RetryPermit | undefined {
  if (hidesKey || tool.effect !== "IDEMPOTENT_WRITE") return undefined;
  const proof = engine.proofs.find((held) => held.tool === tool.name && held.toolVersion === tool.version);
  const reachMs = tool.timeoutMs + engine.leaseMs + (tool.settleMs ?? engine.settleMs);
  return proof && { version: tool.version, keyWindowMs: proof.keyWindowMs, reachMs };
}
