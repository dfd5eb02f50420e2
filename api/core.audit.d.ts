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

type Approver = string | {
    readonly group: string;
};

type Authentication = {
    authenticated: true;
    groups?: readonly string[];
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

type Json = null | boolean | number | string | Json[] | {
    [key: string]: Json;
};

type MaybePromise<T> = T | PromiseLike<T>;

type NodeFacts<Kind extends NodeKind = NodeKind> = { [K in Kind]: {
        kind: K;
    } & NodeFields[K] }[Kind];

interface NodeFields {
    APPROVAL: Signed;
    APPROVAL_EXPIRED: {
        call: string;
    };
    APPROVAL_VOIDED: {
        call: string;
    };
    CANCELLATION: {
        call: string;
        actor: string;
        undoRequest?: string;
    };
    CHECKS_PASSED: {
        call: string;
    };
    CHECKS_REQUIRED: {
        call: string;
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
    EDIT: {
        call: string;
        from: ActionDigest;
        digest: ActionDigest;
        seal: string;
    };
    EDIT_REFUSED: {
        call: string;
        outcome: "failed" | "conflict";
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
    OVER_BUDGET: {
        call: string;
        budgets: readonly string[];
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
        editable?: readonly string[];
        expiresAt?: number;
    };
    PRUNED: {
        format: number;
        stream: string;
        last: number;
        head: string;
    };
    QUORUM: {
        call: string;
        lists: Quorum;
    };
    RELEASE: OfReservation;
    RESERVATION: OfReservation & {
        amount: number;
        limit: number;
        until: number;
        position: number;
    };
    RESERVATION_RELEASED: {
        call: string;
        serial: number;
    };
    RESERVATION_VOIDED: {
        call: string;
        serial: number;
    };
    RESERVING: {
        call: string;
        serial: number;
        startBy: number;
        terms: string;
        budgets: readonly string[];
    };
    RESOLUTION: OfAttempt & {
        status: "applied" | "not-applied" | "abandoned";
        actor: string;
        lookedUpAt: number;
        final?: true;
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
    SIGNATURE: Signed & {
        issuer?: string;
        groups?: readonly string[];
        memberOf?: readonly string[];
        editedFrom?: ActionDigest;
        overBudget?: readonly string[];
    };
    SIGNATURE_VOIDED: {
        call: string;
        actor: string;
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
    TRANSACTIONAL: OfAttempt;
    UNDO: {
        call: string;
        of: string;
    };
    UNDO_FINISHED: {
        request: string;
    };
    UNDO_KEPT: {
        call: string;
    };
    UNDO_REQUESTED: {
        request: string;
        actor: string;
        calls?: readonly string[];
    };
    UNDO_STOPPED: {
        call: string;
        request: string;
    };
    UNKNOWN: OfAttempt;
}

type NodeKind = keyof NodeFields;

interface OfAttempt {
    attempt: number;
    call: string;
}

interface OfReservation {
    from: number;
    holderCall: string;
    holderRun: string;
    serial: number;
}

type Quorum = readonly (readonly Approver[])[];

export function readHistory(trajectory: Trajectory): AsyncGenerator<HistoryEntry>;

interface Runtime {
    readonly id: string;
}

interface Signed {
    actor: string;
    call: string;
    decision: "approve" | "deny";
    digest: ActionDigest;
    expiresAt: number;
    proof: string;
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
