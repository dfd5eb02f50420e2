// The public API of @onceward/core/adapter. Written by `npm run api`.

type ActionDigest = string & {
    readonly __brand: "ActionDigest";
};

interface ApprovalRequest {
    actionDigest: ActionDigest;
    approvers?: string[];
    args: Json;
    argumentOrder: string[];
    effect: EffectClass;
    expiresAt: number;
    principal?: string;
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

interface CallOptions {
    facts?: Record<string, unknown>;
    repeat?: boolean;
    signal?: AbortSignal;
    toolCallId?: string;
    waitMs?: number;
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
}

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

export interface Journal {
    append(stream: string, position: number, record: string, open: boolean): Promise<"appended" | "taken">;
    list(query: ListQuery): Promise<ListPage>;
    prune(stream: string, last: number, tombstone: string): Promise<void>;
    read(stream: string, from: number): AsyncIterable<JournalEntry>;
}

export interface JournalEntry {
    position: number;
    record: string;
}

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

type Reconciliation<Result = unknown> = {
    status: "applied";
    result?: Result;
} | {
    status: "not-applied";
} | {
    status: "unknown";
};

export function requestApproval<Args, Result, Input>(trajectory: Trajectory, tool: Tool<Args, Result, Input>, args: NoInfer<Input>, options: Pick<CallOptions, "facts" | "repeat"> & {
    toolCallId: string;
}): Promise<ApprovalRequest | undefined>;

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

interface ToolDefinition<Args = unknown, Result = unknown, Input = Args> {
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
    version?: string;
}

interface Trajectory {
    readonly principal: string | undefined;
    readonly runId: string;
    readonly runtime: Runtime;
    readonly tenant: string;
}
