// The public API of @onceward/search. Written by `npm run api`.

import { CallDetails } from '@onceward/core';
import { CallStatus } from '@onceward/core';
import { ErrorCode } from '@onceward/core';
import { PruneOptions } from '@onceward/core';
import { Pruning } from '@onceward/core';
import { RunRef } from '@onceward/core';
import { RunStatus } from '@onceward/core';
import { Runtime } from '@onceward/core';

export const CALL_STATUSES: readonly ["unstarted", "awaiting-approval", "approved", "running", "unknown", "succeeded", "failed", "denied", "cancelled", "conflict", "abandoned"];

export interface CallQuery extends Query {
    principal?: string | readonly string[];
    status?: CallStatus | readonly CallStatus[];
    text?: string;
    tool?: string | readonly string[];
}

export interface CallResults extends Page, Coverage {
    calls: FoundCall[];
}

export interface Coverage {
    failures: UnreadableRun[];
    source: "index" | "scan";
    warning?: string;
}

export function eraseRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning>;

export interface FoundCall extends RunRef, CallDetails {
    preview: string;
}

export interface FoundRun extends RunRef {
    calls: number;
    duplicates: number;
    pruned: boolean;
    status: RunStatus;
    updatedAt: number;
}

export interface IndexUpdate {
    calls: number;
    failures: UnreadableRun[];
    indexed: boolean;
    runs: number;
}

export interface Page {
    cursor?: string;
    previousCursor?: string;
    total: number;
}

interface Progress {
    onProgress?(runsRead: number): unknown;
    signal?: AbortSignal;
}

interface Query extends Progress {
    cursor?: string;
    limit?: number;
    since?: number | Date;
    tenant?: string | readonly string[];
    until?: number | Date;
}

export const RUN_STATUSES: readonly ["ready", "running", "awaiting-approval", "blocked", "pruned"];

export interface RunQuery extends Query {
    principal?: string | readonly string[];
    status?: RunStatusFilter | readonly RunStatusFilter[];
    text?: string;
}

export interface RunResults extends Page, Coverage {
    runs: FoundRun[];
}

export type RunStatusFilter = (typeof RUN_STATUSES)[number];

export function searchCalls(runtime: Runtime, query?: CallQuery): Promise<CallResults>;

export function searchRuns(runtime: Runtime, query?: RunQuery): Promise<RunResults>;

export interface UnreadableRun extends RunRef {
    error: {
        code: ErrorCode;
        message: string;
    };
}

export function updateIndex(runtime: Runtime, options?: UpdateIndexOptions): Promise<IndexUpdate>;

export interface UpdateIndexOptions extends Progress {
    rebuild?: boolean;
}
