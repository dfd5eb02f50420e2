// The public API of @onceward/core. Written by `npm run api`.

import { KeyObject } from 'node:crypto';

export type ActionDigest = string & {
    readonly __brand: "ActionDigest";
};

export const allowAll: PolicyEvaluationPort;

type AnyFields = Record<string, any>;

export interface ApprovalAuthenticationPort {
    verify(decision: ApprovalDecision): MaybePromise<Authentication>;
}

export interface ApprovalDecision {
    actionDigest: ActionDigest;
    actor: string;
    decision: "approve" | "deny";
    expiresAt: number;
    proof: string;
    reason?: string;
    runId: string;
    tenant: string;
    toolCallId: string;
}

export interface ApprovalRequest {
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

export interface AttemptReceipt {
    attempt: number;
    endedAt?: number;
    leaseExpiresAt: number;
    settlesAt: number;
    startedAt: number;
    status: AttemptStatus;
}

export interface AttemptRef extends CallRef {
    attempt: number;
}

export type AttemptStatus = "running" | "unknown" | "applied" | "not-applied" | "not-started" | "superseded" | "disputed" | "abandoned";

export type Authentication = {
    authenticated: true;
} | {
    authenticated: false;
    reason: string;
};

export function authorizePolicyDecision(evaluation: PolicyEvaluationRef, decision: unknown): PolicyAuthorization;

type BareOutcome<Result = unknown> = {
    status: "succeeded";
    result: Result;
    replayed: boolean;
    duplicateOf?: CallRef;
    resultOmitted?: true;
} | {
    status: "failed";
    error: ToolFailure;
} | {
    status: "denied";
    reason: string;
    retryable: boolean;
} | {
    status: "awaiting-approval";
    request: ApprovalRequest;
} | {
    status: "cancelled";
    reason: string;
} | {
    status: "in-progress";
    reason: string;
} | {
    status: "blocked";
    blockedBy: AttemptRef[];
    error?: ToolFailure;
} | {
    status: "abandoned";
} | {
    status: "conflict";
    reason: string;
} | {
    status: "unrecorded";
    result: Result;
};

export interface CallDetails extends Receipt {
    args: Json;
    error?: ToolFailure;
    request?: ApprovalRequest;
    result?: Json;
}

export interface CallOptions {
    facts?: Record<string, unknown>;
    repeat?: boolean;
    signal?: AbortSignal;
    toolCallId?: string;
    waitMs?: number;
}

export interface CallRef {
    runId: string;
    toolCallId: string;
}

export type CallStatus = "unstarted" | "awaiting-approval" | "approved" | "running" | "unknown" | "succeeded" | "failed" | "denied" | "cancelled" | "conflict" | "abandoned";

export function callTool<Args, Result, Input>(trajectory: Trajectory, tool: Tool<Args, Result, Input>, args: NoInfer<Input>, options?: CallOptions): Promise<Outcome<Jsonified<Awaited<Result>>>>;

export function cancelCall(trajectory: Trajectory, toolCallId: string, cancellation: Cancellation): Promise<Receipt>;

export interface Cancellation {
    actor: string;
    reason?: string;
}

export function commitStep(trajectory: Trajectory, seal: string, result: unknown, metadata?: Record<string, unknown>): Promise<string>;

interface ConcurrencyGate {
    acquire(request: GateRequest): Promise<GateLease>;
}

export type ContractVersion = string & {
    readonly __brand: "ContractVersion";
};

export function contractVersion(version: string): ContractVersion;

export function createRuntime(options: RuntimeOptions): Runtime;

export function defineTool<Args, Result, Input = Args>(definition: ToolDefinition<Args, Result, Input>): Tool<Args, Result, Input>;

type Dropped = undefined | symbol | Function;

export function ed25519Authenticator(publicKeys: Record<string, KeyObject | string>): ApprovalAuthenticationPort;

export const EffectClass: {
    readonly PURE: "PURE";
    readonly READ_ONLY: "READ_ONLY";
    readonly IDEMPOTENT_WRITE: "IDEMPOTENT_WRITE";
    readonly NON_IDEMPOTENT_WRITE: "NON_IDEMPOTENT_WRITE";
};

export type EffectClass = keyof typeof EffectClass;

export function encryptedStore(store: Store, keys: readonly EncryptionKey[]): Store;

export interface EncryptionKey {
    id: string;
    key: Uint8Array | string;
}

interface Environment {
    now(): number;
    randomUUID(): string;
    setTimer(callback: () => void, delayMs: number, background?: boolean): () => void;
}

export type ErrorCode = "invalid-config" | "invalid-arguments" | "invalid-request" | "limit-exceeded" | "unknown-call" | "not-succeeded" | "run-closed" | "approval-rejected" | "stale-attempt" | "too-early" | "not-in-doubt" | "store-unavailable" | "store-misconfigured" | "store-full" | "gate-busy" | "journal-corrupt" | "head-mismatch" | "format-too-new" | "decryption-failed" | "not-applied" | "not-idempotent" | "failed" | "denied" | "awaiting-approval" | "cancelled" | "in-progress" | "blocked" | "abandoned" | "conflict" | "unrecorded";

export interface EventSink {
    emit(event: ToolEvent): void;
}

export function execTool<Args, Result>(trajectory: Trajectory, seal: string, tool: (args: Args, context: ToolContext) => Result): Promise<Jsonified<Awaited<Result>>>;

export function execTool<Args extends unknown[], Result>(trajectory: Trajectory, seal: string, tool: (...args: Args) => Result, ...args: Args): Promise<Jsonified<Awaited<Result>>>;

type ExecutionConcurrency = "shared" | "exclusive";

interface GateLease {
    release(): Promise<void>;
    signal: AbortSignal;
}

interface GateRequest {
    limit?: number;
    mode: ExecutionConcurrency;
    resource: string;
    signal?: AbortSignal;
    ttlMs: number;
    waitMs: number;
}

export interface IdempotencyProof {
    format: "onceward.idempotency-proof/1";
    keyWindowMs: number;
    tool: string;
    toolVersion: string;
}

export function inspect(trajectory: Trajectory, options?: InspectOptions): Promise<Inspection>;

export function inspectCall(trajectory: Trajectory, toolCallId: string): Promise<CallDetails>;

export interface Inspection {
    blockedBy: AttemptRef[];
    head: string | null;
    pruned: boolean;
    receipts: Receipt[];
    status: RunStatus;
    updatedAt: number | undefined;
}

export interface InspectOptions {
    expectHead?: string;
}

export function isOncewardError(error: unknown, code?: ErrorCode): error is OncewardError;

interface Journal {
    append(stream: string, position: number, record: string, open: boolean): Promise<"appended" | "taken">;
    list(query: ListQuery): Promise<ListPage>;
    prune(stream: string, last: number, tombstone: string): Promise<void>;
    read(stream: string, from: number): AsyncIterable<JournalEntry>;
}

interface JournalEntry {
    position: number;
    record: string;
}

export type Json = null | boolean | number | string | Json[] | {
    [key: string]: Json;
};

export type Jsonified<T> = unknown extends T ? T : T extends {
    toJSON(): infer Replacement;
} ? Jsonified<Replacement> : T extends string | number | boolean | null | bigint ? T : T extends Dropped | void ? undefined : T extends readonly unknown[] ? { -readonly [Index in keyof T]: JsonifiedItem<T[Index]> } : T extends ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> ? Record<string, never> : { [Key in keyof T as KeptKey<Key, T[Key]>]: Jsonified<T[Key]> };

type JsonifiedItem<T> = unknown extends T ? T : T extends Dropped ? null : Jsonified<T>;

type KeptKey<Key, Value> = Key extends symbol ? never : unknown extends Value ? Key : [Value] extends [Dropped] ? never : Key;

export interface Limits {
    argumentBytes: number;
    argumentDepth: number;
    cachedBytes: number;
    cachedRuns: number;
    callsPerRun: number;
    idBytes: number;
    portTimeoutMs: number;
    resultBytes: number;
}

interface ListPage {
    cursor?: string;
    streams: string[];
}

interface ListQuery {
    cursor?: string;
    limit?: number;
    open?: boolean;
    prefix: string;
}

export function listRuns(runtime: Runtime, options?: ListRunsOptions): Promise<{
    runs: RunRef[];
    cursor?: string;
}>;

export interface ListRunsOptions {
    cursor?: string;
    limit?: number;
    open?: boolean;
    tenant?: string;
}

type MaybePromise<T> = T | PromiseLike<T>;

export function memoryStore(input?: {
    environment?: Environment;
}): Store;

interface Mending {
    outcomes: Outcome[];
    unresolved: {
        toolCallId: string;
        reason: string;
    }[];
}

export class NotAppliedError extends OncewardError {
    constructor(message?: string, options?: {
        cause?: unknown;
    });
    name: string;
}

export class OncewardError extends Error {
    constructor(code: ErrorCode, message: string, options?: {
        cause?: unknown;
    });
    readonly code: ErrorCode;
    name: string;
}

export function openTrajectory(runtime: Runtime, runId: string, options?: TrajectoryOptions): Trajectory;

export type Outcome<Result = unknown> = BareOutcome<Result> & {
    toolCallId: string;
};

export class OutcomeError extends OncewardError {
    constructor(outcome: Exclude<Outcome, {
        status: "succeeded";
    }>);
    name: string;
    readonly outcome: Unsuccessful;
}

export function policy<Args = AnyFields>(id: string, version: string, rule: (request: PolicyRequest<Args>) => MaybePromise<RuleAnswer>): PolicyEvaluationPort;

export type PolicyAuthorization = {
    status: "allowed";
    decision: PolicyDecision;
} | {
    status: "approval-required";
    decision: PolicyDecision;
} | {
    status: "denied";
    reason: string;
    decision?: PolicyDecision;
};

export interface PolicyDecision extends PolicyVerdict {
    decidedAt: string;
    decisionId?: string;
    evaluation: PolicyEvaluationRef;
    policyId: string;
    policyVersion: ContractVersion;
    revision?: string;
}

export interface PolicyEvaluationPort {
    evaluate(request: PolicyRequest): MaybePromise<PolicyDecision>;
}

export interface PolicyEvaluationRef {
    actionDigest: ActionDigest;
    policyEvaluationId: string;
    runId: string;
    toolCallId: string;
}

export interface PolicyRequest<Args = AnyFields> {
    args: Args;
    effect: EffectClass;
    evaluation: PolicyEvaluationRef;
    facts: AnyFields;
    principal?: string;
    tenant: string;
    tool: string;
    toolVersion: string;
}

export interface PolicyVerdict {
    approvers?: readonly string[];
    decision: "allow" | "deny" | "require-approval";
    expiresInMs?: number;
    reason?: string;
}

export interface PruneOptions {
    dryRun?: boolean;
    olderThanMs: number;
    onRun?(run: RunRef & {
        pruned: boolean;
    }): void;
    tenant?: string;
}

export function pruneRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning>;

export interface Pruning {
    examined: number;
    failures: RunFailure[];
    pruned: number;
}

export interface Receipt {
    actionDigest: ActionDigest;
    approval?: {
        requestedAt: number;
        expiresAt: number;
        decision?: "approve" | "deny";
        actor?: string;
    };
    attempts: AttemptReceipt[];
    duplicateOf?: CallRef;
    duplicates: string[];
    effect: EffectClass;
    idempotencyKey: string;
    principal?: string;
    seal: string;
    sealedAt: number;
    status: CallStatus;
    tool: string;
    toolCallId: string;
    toolVersion: string;
}

export type Reconciliation<Result = unknown> = {
    status: "applied";
    result?: Result;
} | {
    status: "not-applied";
} | {
    status: "unknown";
};

export function recordStep<Value>(trajectory: Trajectory, key: string, produce: () => Value): Promise<Jsonified<Awaited<Value>>>;

export function recover(runtime: Runtime, options: RecoverOptions): Promise<Recovery>;

export interface RecoverOptions {
    tenant?: string;
    tools: readonly Tool[];
}

export interface Recovery {
    failures: RunFailure[];
    runs: (RunRef & Mending & {
        status: RunStatus;
        blockedBy: AttemptRef[];
    })[];
}

export interface Resolution {
    actor: string;
    lookedUpAt?: number;
    reason?: string;
    result?: unknown;
    status: "applied" | "not-applied" | "abandoned";
}

export function resolveCall(trajectory: Trajectory, attempt: {
    toolCallId: string;
    attempt: number;
    runId?: string;
}, resolution: Resolution): Promise<Receipt>;

export function resume(trajectory: Trajectory, options?: ResumeOptions): Promise<Resumption>;

export interface ResumeOptions {
    tools?: readonly Tool[];
}

export interface Resumption extends Inspection, Mending {}

type RuleAnswer = PolicyVerdict | PolicyVerdict["decision"];

export interface RunFailure extends RunRef {
    error: OncewardError;
}

export interface RunRef {
    runId: string;
    tenant: string;
}

export type RunStatus = "READY" | "AWAITING_APPROVAL" | "RUNNING" | "BLOCKED_NEEDS_GATE";

export interface Runtime {
    readonly id: string;
}

export interface RuntimeOptions {
    authenticator?: ApprovalAuthenticationPort;
    environment?: Environment;
    events?: EventSink;
    idempotencyProofs?: readonly IdempotencyProof[];
    leaseMs?: number;
    limits?: Partial<Limits>;
    policy?: PolicyEvaluationPort;
    settleMs?: number;
    store: Store;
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

export function sealDecision(trajectory: Trajectory, decision: {
    tool: string;
    args: unknown;
}, effect?: EffectClass): Promise<string>;

export function signApproval(request: ApprovalRequest, options: SignApprovalOptions): ApprovalDecision;

export interface SignApprovalOptions {
    actor: string;
    decision: "approve" | "deny";
    privateKey: KeyObject | string;
    reason?: string;
}

export interface StandardSchema<Input = unknown, Output = Input> {
    readonly "~standard": {
        readonly version: 1;
        readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
        readonly types?: {
            readonly input: Input;
            readonly output: Output;
        } | undefined;
    };
}

export interface Store {
    close(): Promise<void>;
    gate: ConcurrencyGate;
    journal: Journal;
}

export function submitApproval(trajectory: Trajectory, decision: ApprovalDecision): Promise<Receipt>;

export interface Tool<Args = unknown, Result = unknown, Input = Args> extends Readonly<ToolDefinition<Args, Result, Input>> {
    readonly repeatAfterMs: number;
    readonly timeoutMs: number;
    readonly version: string;
}

export interface ToolContext {
    fence: number;
    idempotencyKey: string;
    principal: string | undefined;
    runId: string;
    readonly signal: AbortSignal;
    tenant: string;
    toolCallId: string;
}

export interface ToolDefinition<Args = unknown, Result = unknown, Input = Args> {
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

export interface ToolEvent {
    actionDigest: ActionDigest;
    at: number;
    attempt?: number;
    durationMs?: number;
    effect: EffectClass;
    runId: string;
    status: CallStatus;
    tenant: string;
    tool: string;
    toolCallId: string;
    type: string;
}

export interface ToolFailure {
    cause?: unknown;
    code: "invalid-arguments" | "not-applied" | "threw" | "timed-out" | "aborted";
    message: string;
}

export interface Trajectory {
    readonly principal: string | undefined;
    readonly runId: string;
    readonly runtime: Runtime;
    readonly tenant: string;
}

export interface TrajectoryOptions {
    principal?: string;
    tenant?: string;
}

type Unsuccessful = Exclude<Outcome, {
    status: "succeeded";
}>;
