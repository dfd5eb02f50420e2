// The public API of @onceward/worker. Written by `npm run api`.

import { CallStatus } from '@onceward/core';
import { ErrorCode } from '@onceward/core';
import { Json } from '@onceward/core';
import { RunRef } from '@onceward/core';
import { Runtime } from '@onceward/core';
import { Tool } from '@onceward/core';

export interface Notice {
    args?: Json;
    at: number;
    expiresAt?: number;
    id: string;
    nextStep?: string;
    principal?: string;
    reason?: string;
    runId: string;
    status: CallStatus;
    tenant: string;
    tool: string;
    toolCallId: string;
    type: NoticeType;
    undone?: true;
}

const NOTICE_TYPES: readonly ["approval-needed", "unknown", "stalled", "settled"];

export type NoticeType = (typeof NOTICE_TYPES)[number];

export type Send = (notice: Notice, context: {
    signal: AbortSignal;
}) => unknown;

export interface Sender extends SenderOptions {
    gapMs?: number;
    name: string;
    send: Send;
}

export interface SenderOptions {
    includeArgs?: boolean;
    name?: string;
    timeoutMs?: number;
    types?: readonly NoticeType[];
}

export function slack(options: SlackOptions): Sender;

export interface SlackOptions extends SenderOptions {
    consoleUrl?: string | URL;
    url: string | URL;
}

export function watch(runtime: Runtime, options?: WatchOptions): Promise<WatchSummary>;

export class WatchError extends Error {
    constructor(code: WatchErrorCode, message: string, input?: {
        run?: RunRef;
        cause?: unknown;
    });
    readonly code: WatchErrorCode;
    name: string;
    readonly run: RunRef | undefined;
}

export type WatchErrorCode = ErrorCode | "delivery-failed" | "notice-dropped" | "not-recovered";

export interface WatchOptions {
    claimMs?: number;
    concurrency?: number;
    intervalMs?: number;
    notify?: readonly (Sender | Send)[];
    once?: boolean;
    onError?(error: WatchError): void;
    signal?: AbortSignal;
    stalledAfterMs?: number;
    stopTimeoutMs?: number;
    tenant?: string;
    tools?: readonly Tool[];
}

export interface WatchSummary {
    delivered: number;
    errors: number;
    finished: boolean;
    undelivered: number;
}

export function webhook(options: WebhookOptions): Sender;

export interface WebhookOptions extends SenderOptions {
    secret: string;
    url: string | URL;
}
