// The public API of @onceward/core/adapter. Written by `npm run api`.

type ActionDigest = string & {
    readonly __brand: "ActionDigest";
};

interface ApprovalRequest {
    actionDigest: ActionDigest;
    approvers?: string[];
    args: Json;
    argumentOrder: string[];
    editable?: string[];
    editedBy?: string;
    effect: EffectClass;
    expiresAt: number;
    filledBy?: (string | null)[];
    overBudget?: string[];
    principal?: string;
    quorum?: Approver[][];
    reason?: string;
    requestedAt: number;
    runId: string;
    salt: string;
    seal: string;
    tenant: string;
    tool: string;
    toolCallId: string;
    toolVersion: string;
}

type Approver = string | {
    readonly group: string;
};

interface AttemptReceipt {
    attempt: number;
    endedAt?: number;
    leaseExpiresAt: number;
    settlesAt: number;
    startedAt: number;
    status: AttemptStatus;
}

interface AttemptRef extends CallRef {
    attempt: number;
}

type AttemptStatus = "running" | "unknown" | "applied" | "not-applied" | "not-started" | "superseded" | "disputed" | "abandoned";

interface CallDetails extends Receipt {
    args: Json;
    error?: ToolFailure;
    request?: ApprovalRequest;
    result?: Json;
}

interface CallOptions {
    alongside?: boolean;
    checkedDigest?: string;
    facts?: Record<string, unknown>;
    repeat?: boolean;
    seen?: readonly string[];
    signal?: AbortSignal;
    toolCallId?: string;
    waitMs?: number;
}

interface CallRef {
    runId: string;
    toolCallId: string;
}

type CallStatus = "unstarted" | "awaiting-approval" | "approved" | "running" | "unknown" | "succeeded" | "failed" | "denied" | "cancelled" | "conflict" | "abandoned";

export interface ChangesPage {
    cursor: string;
    more: boolean;
    streams: {
        stream: string;
        length: number;
    }[];
}

export interface ConcurrencyGate {
    acquire(request: GateRequest): Promise<GateLease>;
}

export interface DiagnosableStore extends Store {
    diagnose(): Promise<Finding[]>;
}

const EffectClass: {
    readonly PURE: "PURE";
    readonly READ_ONLY: "READ_ONLY";
    readonly IDEMPOTENT_WRITE: "IDEMPOTENT_WRITE";
    readonly NON_IDEMPOTENT_WRITE: "NON_IDEMPOTENT_WRITE";
};

type EffectClass = keyof typeof EffectClass;

export interface Environment {
    now(): number;
    randomUUID(): string;
    setTimer(callback: () => void, delayMs: number, background?: boolean): () => void;
    warn?(message: string, code: string): void;
}

export function environmentOf(runtime: Runtime): Environment;

export type ExecutionConcurrency = "shared" | "exclusive";

export interface Finding {
    check: string;
    message: string;
    status: "ok" | "warning" | "error";
}

export interface GateLease {
    release(): Promise<void>;
    signal: AbortSignal;
}

export interface GateRequest {
    limit?: number;
    mode: ExecutionConcurrency;
    resource: string;
    signal?: AbortSignal;
    ttlMs: number;
    waitMs: number;
}

interface Inspection {
    blockedBy: AttemptRef[];
    head: string | null;
    pruned: boolean;
    receipts: Receipt[];
    status: RunStatus;
    updatedAt: number | undefined;
}

export function inspectWrites(trajectory: Trajectory): Promise<{
    blockedBy: AttemptRef[];
    running: string[];
}>;

export function isWrite(effect: EffectClass): boolean;

export interface Journal {
    append(stream: string, position: number, record: string, open: boolean, after?: string): Promise<"appended" | "taken">;
    changes?(query: {
        prefix: string;
        cursor?: string;
    }): Promise<ChangesPage>;
    list(query: ListQuery): Promise<ListPage>;
    prune(stream: string, last: number, tombstone: string): Promise<void>;
    read(stream: string, from: number): AsyncIterable<JournalEntry>;
}

export interface JournalEntry {
    position: number;
    record: string;
}

export function journalOf(runtime: Runtime): Journal;

type Json = null | boolean | number | string | Json[] | {
    [key: string]: Json;
};

export function leaseGate(leases: LeaseStore, options?: {
    environment?: Environment;
}): ConcurrencyGate;

export interface LeaseRequest {
    holder: string;
    limit: number;
    mode: ExecutionConcurrency;
    resource: string;
    ttlMs: number;
}

export interface LeaseStore {
    release(resource: string, holder: string): Promise<void>;
    renew(resource: string, holder: string, ttlMs: number): Promise<boolean>;
    tryAcquire(lease: LeaseRequest): Promise<boolean>;
}

export interface ListPage {
    cursor?: string;
    streams: string[];
}

export interface ListQuery {
    cursor?: string;
    limit?: number;
    open?: boolean;
    prefix: string;
}

export const MAX_RECORD_BYTES: number;

export const MAX_SHARED_HOLDERS = 64;

type MaybePromise<T> = T | PromiseLike<T>;

export function messageOf(thrown: unknown): string;

export function openRegister<Value>(runtime: Runtime, stream: string, format: RegisterFormat<Value>): Register<Value>;

export function parseRunStream(stream: string): {
    tenant: string;
    runId: string;
} | undefined;

export function readCalls(trajectory: Trajectory, onCall: (call: Pick<CallDetails, "args" | "result">) => void): Promise<Inspection>;

export function readSteps(trajectory: Trajectory, keys: readonly string[], options?: {
    cached?: boolean;
}): Promise<unknown[]>;

interface Receipt {
    actionDigest: ActionDigest;
    appliedTwice?: true;
    approval?: {
        requestedAt: number;
        expiresAt: number;
        decision?: "approve" | "deny";
        actor?: string;
        quorum?: Approver[][];
        filledBy?: (string | null)[];
    };
    attempts: AttemptReceipt[];
    awaitsChecks?: true;
    duplicateOf?: CallRef;
    duplicates: string[];
    editedBy?: string;
    effect: EffectClass;
    idempotencyKey: string;
    principal?: string;
    seal: string;
    sealedAt: number;
    status: CallStatus;
    tool: string;
    toolCallId: string;
    toolVersion: string;
    undoCallId?: string;
    undoes?: string;
    undone?: true;
}

type Reconciliation<Result = unknown> = {
    status: "applied";
    result?: Result;
} | {
    status: "not-applied";
    final?: boolean;
} | {
    status: "unknown";
};

export function recordSteps(trajectory: Trajectory, entries: readonly (readonly [key: string, value: unknown])[]): Promise<boolean>;

export interface Register<Value> {
    submit<Answer>(transaction: (draft: RegisterDraft<Value>) => Answer, background?: boolean): Promise<Answer>;
    trim(last: number, tombstone: string): Promise<void>;
}

export interface RegisterDraft<Value> {
    readonly now: number;
    readonly position: number;
    value: Value;
}

export interface RegisterFormat<Value> {
    decode(record: string): Value;
    encode(value: Value, nonce: string): string;
    initial: Value;
}

export function requestApproval<Args, Result, Input>(trajectory: Trajectory, tool: Tool<Args, Result, Input>, args: NoInfer<Input>, options: Pick<CallOptions, "facts" | "repeat" | "seen"> & {
    toolCallId: string;
}): Promise<ApprovalRequest | undefined>;

type RunStatus = "READY" | "AWAITING_APPROVAL" | "RUNNING" | "BLOCKED_NEEDS_GATE";

interface Runtime {
    readonly id: string;
}

interface SchemaIssue {
    readonly message: string;
    readonly path?: ReadonlyArray<PropertyKey | {
        readonly key: PropertyKey;
    }> | undefined;
}

type SchemaResult<Output> = {
    readonly value: Output;
    readonly issues?: undefined;
} | {
    readonly issues: ReadonlyArray<SchemaIssue>;
};

export function sleep(environment: Environment, delayMs: number, input?: {
    signal?: AbortSignal;
    background?: boolean;
}): Promise<void>;

interface StandardSchema<Input = unknown, Output = Input> {
    readonly "~standard": {
        readonly version: 1;
        readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
        readonly types?: {
            readonly input: Input;
            readonly output: Output;
        } | undefined;
    };
}

interface Store {
    close(): Promise<void>;
    gate: ConcurrencyGate;
    journal: Journal;
}

export function surveyRun(trajectory: Trajectory, toolCallIds?: readonly string[]): Promise<{
    length: number;
    receipts: Receipt[];
}>;

interface Tool<Args = unknown, Result = unknown, Input = Args> extends Readonly<ToolDefinition<Args, Result, Input>> {
    readonly repeatAfterMs: number;
    readonly timeoutMs: number;
    readonly version: string;
}

interface ToolContext {
    fence: number;
    idempotencyKey: string;
    principal: string | undefined;
    runId: string;
    readonly signal: AbortSignal;
    tenant: string;
    toolCallId: string;
}

interface ToolDefinition<Args = unknown, Result = unknown, Input = Args, Undone = any> {
    callerChecks?: boolean;
    concurrency?: {
        resource(args: Args): string;
        mode: ExecutionConcurrency;
        limit?: number;
    };
    effect: EffectClass;
    execute(args: Args, context: ToolContext): MaybePromise<Result>;
    input?: StandardSchema<Input, Args>;
    key?(args: Args): string | number;
    name: string;
    notApplied?(error: unknown): boolean;
    reconcile?(args: Args, context: ToolContext): MaybePromise<Reconciliation<NoInfer<Result>>>;
    repeatAfterMs?: number;
    settleMs?: number;
    timeoutMs?: number;
    transactional?: boolean;
    undo?: UndoDefinition<Undone>;
    version?: string;
}

interface ToolFailure {
    cause?: unknown;
    code: "invalid-arguments" | "not-applied" | "threw" | "timed-out" | "aborted";
    message: string;
}

interface Trajectory {
    readonly principal: string | undefined;
    readonly runId: string;
    readonly runtime: Runtime;
    readonly tenant: string;
}

interface UndoArgs<Args = unknown, Result = unknown> {
    args: Args;
    result: Result;
    toolCallId: string;
}

interface UndoDefinition<Undone = UndoArgs> extends Pick<ToolDefinition, "notApplied" | "timeoutMs" | "settleMs"> {
    execute(undone: Undone, context: ToolContext): unknown;
    reconcile?(undone: Undone, context: ToolContext): MaybePromise<Reconciliation>;
}
