import type { EffectClass } from "../format/effect-class.ts";
import type { ExecutionConcurrency } from "./gate.ts";
import type { MaybePromise } from "./maybe-promise.ts";
import type { StandardSchema } from "./schema.ts";

/** What a tool, or its reconciler, is told about the attempt. */
export interface ToolContext {
  /** A random UUID, the same for all attempts of a call. Pass it to the provider. */
  idempotencyKey: string;
  /** The attempt's number, from 1. A provider that refuses a lower one than it has seen stops a frozen worker. */
  fence: number;
  /** Aborts on a timeout, a cancellation, the caller's signal or a lost lease. */
  readonly signal: AbortSignal;
  tenant: string;
  runId: string;
  toolCallId: string;
  principal: string | undefined;
}

/** What a lookup at the provider found. */
export type Reconciliation<Result = unknown> =
  | { status: "applied"; result?: Result }
  /** `final` is for a `transactional` tool that has made sure that no attempt up to `context.fence` can still commit. */
  | { status: "not-applied"; final?: boolean }
  | { status: "unknown" };

/** What {@link defineTool} takes. `Args` is what the tool gets, and `Input` what a caller passes. */
// biome-ignore lint/suspicious/noExplicitAny: derived from `Result` here, it would keep tools from sharing a list.
export interface ToolDefinition<Args = unknown, Result = unknown, Input = Args, Undone = any> {
  /** Part of every seal and business key, so a renamed tool is a new tool. */
  name: string;
  effect: EffectClass;
  /** Part of the action digest: changing it voids approvals and idempotency proofs. Default "1". */
  version?: string;
  /** Any Standard Schema. Its first output is stored, and is what policy, the approver and the tool see. */
  input?: StandardSchema<Input, Args>;
  /** A business key, for writes: the tool runs once for it, across all the runs of a tenant. */
  key?(args: Args): string | number;
  /** Takes a gate lease on a resource while the tool runs. */
  concurrency?: {
    resource(args: Args): string;
    mode: ExecutionConcurrency;
    /** For `shared`: how many may run at once, from 1 to 64. Default 64. */
    limit?: number;
  };
  execute(args: Args, context: ToolContext): MaybePromise<Result>;
  /** Looks an unknown attempt up at the provider, for `resume` and `recover`. To throw is to answer "unknown". */
  reconcile?(args: Args, context: ToolContext): MaybePromise<Reconciliation<NoInfer<Result>>>;
  /** True for a throw that proves that the attempt had no effect and cannot have one later. */
  notApplied?(error: unknown): boolean;
  /** When the signal aborts and the caller stops waiting. Default 10 minutes. */
  timeoutMs?: number;
  /** Overrides the runtime's `settleMs`. */
  settleMs?: number;
  /** How long a success stands in for the same call under a new id. Default: for good. 0 lets it repeat at once. */
  repeatAfterMs?: number;
  /** Its caller has checks of its own, such as a framework's guardrails. Recovery makes no first start before those pass. */
  callerChecks?: boolean;
  /** Its `reconcile` can fence attempts off for good, so `callTool` reconciles and retries it by itself. */
  transactional?: boolean;
  /** How `undoRun` takes a success of this write back. */
  undo?: UndoDefinition<Undone>;
}

/** The arguments of an undo: the call that it takes back, what that was given, and what it returned. */
export interface UndoArgs<Args = unknown, Result = unknown> {
  toolCallId: string;
  args: Args;
  result: Result;
}

/** An undo is a write of its own, named `<tool>.undo`. These fields mean what they do for a tool. */
export interface UndoDefinition<Undone = UndoArgs>
  extends Pick<ToolDefinition, "notApplied" | "timeoutMs" | "settleMs"> {
  execute(undone: Undone, context: ToolContext): unknown;
  reconcile?(undone: Undone, context: ToolContext): MaybePromise<Reconciliation>;
}

/** A checked definition, with its defaults filled in. */
export interface Tool<Args = unknown, Result = unknown, Input = Args>
  extends Readonly<ToolDefinition<Args, Result, Input>> {
  readonly version: string;
  readonly timeoutMs: number;
  readonly repeatAfterMs: number;
}

/**
 * Evidence that a tool's provider applies one `idempotencyKey` once. The testkit's `proveIdempotent` issues it, as
 * plain JSON; the host passes it to `createRuntime`. It counts only for an `IDEMPOTENT_WRITE` of this name and version.
 */
export interface IdempotencyProof {
  format: "onceward.idempotency-proof/1";
  tool: string;
  toolVersion: string;
  /** How long the provider remembers a key. */
  keyWindowMs: number;
}
