// The public API of @onceward/core/audit. Written by `npm run api`.

type ActionDigest = string & {
    readonly __brand: "ActionDigest";
};

interface ApprovalAuthenticationPort {
    verify(decision: ApprovalDecision): MaybePromise<Authentication>;
}

interface ApprovalDecision {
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

type Authentication = {
    authenticated: true;
} | {
    authenticated: false;
    reason: string;
};

const EffectClass: {
    readonly PURE: "PURE";
    readonly READ_ONLY: "READ_ONLY";
    readonly IDEMPOTENT_WRITE: "IDEMPOTENT_WRITE";
    readonly NON_IDEMPOTENT_WRITE: "NON_IDEMPOTENT_WRITE";
};

type EffectClass = keyof typeof EffectClass;

export interface ExportOptions {
    payloads?: boolean;
}

export function exportRun(trajectory: Trajectory, options?: ExportOptions): AsyncGenerator<string>;

type ExportSource = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export type HistoryEntry = NodeFacts & {
    at: number;
    hash: string;
    reason?: string;
    error?: ToolFailure;
};

type MaybePromise<T> = T | PromiseLike<T>;

type NodeFacts<Kind extends NodeKind = NodeKind> = { [K in Kind]: {
        kind: K;
    } & NodeFields[K] }[Kind];

interface NodeFields {
    APPROVAL: {
        call: string;
        digest: ActionDigest;
        decision: "approve" | "deny";
        actor: string;
        expiresAt: number;
        proof: string;
    };
    APPROVAL_EXPIRED: {
        call: string;
    };
    APPROVAL_VOIDED: {
        call: string;
    };
    CANCELLATION: {
        call: string;
        actor: string;
    };
    CLOSED: unknown;
    DECISION_SEAL: {
        call: string;
        tool: string;
        version: string;
        effect: EffectClass;
        seal: string;
        digest: ActionDigest;
        idempotencyKey: string;
        principal?: string;
        key?: string;
    };
    DUPLICATE: {
        call: string;
        of: string;
        principal?: string;
    };
    FAILURE: OfAttempt;
    HEARTBEAT: OfAttempt & {
        expiresAt: number;
    };
    KEY_ABANDONED: {
        call: string;
        holderRun: string;
        holderCall: string;
    };
    KEY_CLAIM: {
        holderRun: string;
        holderCall: string;
        seal: string;
    };
    KEY_CONFLICT: {
        call: string;
        holderRun: string;
        holderCall: string;
    };
    KEY_OUTCOME: {
        holderRun: string;
        holderCall: string;
        outcome: "succeeded" | "abandoned" | "no-effect";
    };
    KEY_REPLAY: {
        call: string;
        holderRun: string;
        holderCall: string;
        omitted?: true;
    };
    NOT_STARTED: OfAttempt;
    OBSERVATION: {
        call: string;
        attempt?: number;
        omitted?: true;
    };
    OPENED: {
        format: number;
        stream: string;
    };
    POLICY_DECISION: {
        call: string;
        evaluation: string;
        decision: "allow" | "deny" | "require-approval" | "unreachable";
        policy?: string;
        policyVersion?: string;
        decisionId?: string;
        revision?: string;
        approvers?: readonly string[];
        expiresAt?: number;
    };
    PRUNED: {
        format: number;
        stream: string;
        last: number;
        head: string;
    };
    RESOLUTION: OfAttempt & {
        status: "applied" | "not-applied" | "abandoned";
        actor: string;
        lookedUpAt: number;
        omitted?: true;
    };
    RESULT: OfAttempt & {
        omitted?: true;
    };
    REVISION: {
        call: string;
        version: string;
        effect: EffectClass;
        digest: ActionDigest;
        key?: string;
    };
    START: OfAttempt & {
        runtime: string;
        ticket: number;
        expiresAt: number;
        settleMs: number;
    };
    STEP: {
        step: string;
    };
    UNKNOWN: OfAttempt;
}

type NodeKind = keyof NodeFields;

interface OfAttempt {
    attempt: number;
    call: string;
}

export function readHistory(trajectory: Trajectory): AsyncGenerator<HistoryEntry>;

interface Runtime {
    readonly id: string;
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

export type Verification = {
    valid: true;
    tenant: string;
    runId: string;
    head: string;
    nodes: number;
    nodesAfterExpectedHead?: number;
    payloads: {
        verified: number;
        omitted: number;
    };
    approvals: {
        verified: number;
        unchecked: number;
        voided: number;
    };
    pruned: boolean;
} | {
    valid: false;
    line: number;
    reason: string;
};

export function verifyExport(source: ExportSource, options?: VerifyOptions): Promise<Verification>;

export interface VerifyOptions {
    authenticator?: ApprovalAuthenticationPort;
    expectHead?: string;
}
