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
    edit?: {
        from: ActionDigest;
        args?: Json;
        salt?: string;
    };
    expiresAt: number;
    groups?: string[];
    issuer?: string;
    overBudget?: string[];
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

export type Approver = string | {
    readonly group: string;
};

interface ApproverTerms {
    readonly approvers?: readonly string[] | undefined;
    readonly quorum?: Quorum | undefined;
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
    groups?: readonly string[];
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
    resultGaps?: string[];
    editedArgs?: Json;
    undone?: true;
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
    reason?: string;
};

export interface Budget {
    amount: number;
    limit: number;
    name: string;
    windowMs: number;
}

export interface BudgetInspection {
    calls: (CallRef & {
        amount: number;
        freesAt: number;
    })[];
    limit: number | undefined;
    spent: number;
}

export interface CallDetails extends Receipt {
    args: Json;
    error?: ToolFailure;
    request?: ApprovalRequest;
    result?: Json;
}

export interface CallOptions {
    alongside?: boolean;
    checkedDigest?: string;
    facts?: Record<string, unknown>;
    repeat?: boolean;
    seen?: readonly string[];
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

interface ChangesPage {
    cursor: string;
    more: boolean;
    streams: {
        stream: string;
        length: number;
    }[];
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

export function decideApproval(trajectory: Trajectory, toolCallId: string, options: DecideApprovalOptions): Promise<Receipt>;

export interface DecideApprovalOptions extends SignApprovalOptions {
    actionDigest: string;
    overBudget?: readonly string[] | undefined;
}

export function defineTool<Args, Result, Input = Args>(definition: ToolDefinition<Args, Result, Input, NoInfer<UndoArgs<Args, Jsonified<Awaited<Result>>>>>): Tool<Args, Result, Input>;

export function drain(runtime: Runtime, options?: DrainOptions): Promise<Drainage>;

export interface Drainage {
    drained: boolean;
    running: (AttemptRef & {
        tenant: string;
    })[];
    unrecorded: (AttemptRef & {
        tenant: string;
    })[];
}

export interface DrainOptions {
    timeoutMs?: number;
}

type Dropped = undefined | symbol | Function;

export function ed25519Authenticator(publicKeys: Record<string, KeyObject | string>, options?: {
    issuers?: Record<string, KeyObject | string>;
}): ApprovalAuthenticationPort;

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
    warn?(message: string, code: string): void;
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

export function inspectBudget(runtime: Runtime, name: string, options?: {
    tenant?: string;
}): Promise<BudgetInspection>;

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

export function inspectUndo(trajectory: Trajectory, options?: Partial<Omit<UndoOptions, "actor">>): Promise<Undoing & {
    id?: string;
}>;

export function isOncewardError(error: unknown, code?: ErrorCode): error is OncewardError;

interface Journal {
    append(stream: string, position: number, record: string, open: boolean, after?: string): Promise<"appended" | "taken">;
    changes?(query: {
        prefix: string;
        cursor?: string;
    }): Promise<ChangesPage>;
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

export function listPending(runtime: Runtime, options?: ListPendingOptions): Promise<{
    items: PendingCall[];
    failures: RunFailure[];
}>;

export interface ListPendingOptions {
    allRuns?: boolean;
    onRun?(run: RunRef): void;
    runId?: string;
    tenant?: string;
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

export function mayDecide(terms: ApproverTerms, person: {
    actor: string;
    groups?: readonly string[] | undefined;
}): boolean;

export function memoryStore(options?: {
    environment?: Environment;
}): Store;

type Need = {
    since: number;
} & ({
    kind: "unknown";
    attempt: number;
    settlesAt: number;
    disputed: boolean;
    retryForbidden: boolean;
} | {
    kind: "clock-ahead";
    attempt: number;
    settlesAt: number;
} | {
    kind: "approval";
    expiresAt: number;
} | {
    kind: "expired";
    approvedBy?: string;
} | {
    kind: "unstarted";
    expiresAt?: number;
    awaitsChecks?: true;
    undoRequest?: string;
} | {
    kind: "out-of-attempts";
} | {
    kind: "undo-stopped";
    undoRequest: string;
} | {
    kind: "key-held";
    holder: CallRef;
    blockedBy: AttemptRef[];
});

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

export type PendingCall = RunRef & Need & {
    toolCallId: string;
    tool: string;
    principal?: string;
    actionDigest: string;
    idempotencyKey: string;
    reason: string;
    nextStep: string;
    preview: string;
    detail?: string;
    approvers?: string[];
    quorum?: Approver[][];
    filledBy?: (string | null)[];
    voided?: string;
};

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
    approvers?: readonly Approver[] | Quorum;
    budgets?: readonly Budget[];
    decision: "allow" | "deny" | "require-approval";
    editable?: readonly string[];
    expiresInMs?: number;
    overBudget?: "deny" | "require-approval";
    reason?: string;
}

export interface PruneOptions {
    dryRun?: boolean;
    olderThanMs?: number;
    onRun?(run: RunRef & {
        pruned: boolean;
    }): void;
    principal?: string;
    runIds?: readonly string[];
    tenant?: string;
}

export function pruneRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning>;

export interface Pruning {
    examined: number;
    failures: RunFailure[];
    kept?: (RunRef & {
        why: WhyKept;
    })[];
    pruned: number;
}

export type Quorum = readonly (readonly Approver[])[];

export interface Receipt {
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

export type Reconciliation<Result = unknown> = {
    status: "applied";
    result?: Result;
} | {
    status: "not-applied";
    final?: boolean;
} | {
    status: "unknown";
};

export function recordStep<Value>(trajectory: Trajectory, key: string, produce: () => Value): Promise<Jsonified<Awaited<Value>>>;

export function recover(runtime: Runtime, options: RecoverOptions): Promise<Recovery>;

export interface RecoverOptions {
    tenant?: string;
    tools: readonly Tool[];
}

export function recoverRun(trajectory: Trajectory, options?: ResumeOptions): Promise<RunRecovery>;

export interface Recovery {
    failures: RunFailure[];
    runs: (RunRef & RunRecovery & {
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

export interface Resumption extends Inspection, RunRecovery {}

type RuleAnswer = PolicyVerdict | PolicyVerdict["decision"];

export interface RunFailure extends RunRef {
    error: OncewardError;
}

export interface RunRecovery {
    outcomes: Outcome[];
    unresolved: {
        toolCallId: string;
        reason: string;
    }[];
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
    notices?: boolean | "if-watched";
    policy?: PolicyEvaluationPort;
    settleMs?: number;
    store: Store;
    tracer?: Tracer;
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
    args?: unknown;
    decision: "approve" | "deny";
    groups?: readonly string[];
    issuer?: string;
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

export interface ToolDefinition<Args = unknown, Result = unknown, Input = Args, Undone = any> {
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
    waitedMs?: number;
}

export interface ToolFailure {
    cause?: unknown;
    code: "invalid-arguments" | "not-applied" | "threw" | "timed-out" | "aborted";
    message: string;
}

export interface TracedCall extends RunRef {
    args(): Json | undefined;
    byRecovery: boolean;
    effect: EffectClass;
    tool: string;
    toolCallId: string;
}

export interface Tracer {
    attach?(runtime: {
        readonly id: string;
    }): void;
    call(call: TracedCall, run: () => Promise<Outcome>): unknown;
    emit?(event: ToolEvent): void;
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

export interface UndoArgs<Args = unknown, Result = unknown> {
    args: Args;
    result: Result;
    toolCallId: string;
}

export interface UndoDefinition<Undone = UndoArgs> extends Pick<ToolDefinition, "notApplied" | "timeoutMs" | "settleMs"> {
    execute(undone: Undone, context: ToolContext): unknown;
    reconcile?(undone: Undone, context: ToolContext): MaybePromise<Reconciliation>;
}

export interface Undoing {
    calls: UndoneCall[];
    status: "undone" | "waiting" | "stopped";
}

export interface UndoneCall {
    duplicateOf?: CallRef;
    reason?: string;
    status: "undone" | "kept" | "cancelled" | "pending" | "stopped";
    tool: string;
    toolCallId: string;
    undoCallId?: string;
}

export interface UndoOptions {
    actor: string;
    id: string;
    toolCallIds?: readonly string[];
    tools: readonly Tool[];
}

export function undoRun(trajectory: Trajectory, options: UndoOptions): Promise<Undoing>;

type Unsuccessful = Exclude<Outcome, {
    status: "succeeded";
}>;

type WhyKept = "open" | "recent" | "missing";
