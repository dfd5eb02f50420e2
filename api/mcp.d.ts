// The public API of @onceward/mcp. Written by `npm run api`.

import { Approver } from '@onceward/core';
import { Environment } from '@onceward/core/adapter';
import { PolicyEvaluationPort } from '@onceward/core';
import { Store } from '@onceward/core';

export interface McpBudget {
    amount?: string;
    limit: number;
    name: string;
    per?: string;
    windowMs: number;
}

export interface McpConfig {
    approvers?: Record<string, string>;
    callsPerRun?: number;
    issuers?: Record<string, string>;
    keepDays?: number | "forever";
    lateReplyMs?: number;
    leaseMs?: number;
    name?: string;
    opa?: {
        url: string;
        path: string;
        tokenEnv?: string;
        timeoutMs?: number;
    };
    reads?: McpDecision;
    replayForMs?: number;
    settleMs?: number;
    tools?: Record<string, McpToolConfig>;
    trustHints?: boolean;
    writes?: McpDecision;
}

export type McpDecision = "allow" | "deny" | "require-approval";

export interface McpGuard {
    drain(): Promise<void>;
    wrap<Transport extends McpTransport>(transport: Transport): Transport;
}

export function mcpGuard(options: McpGuardOptions & {
    name: string;
}): McpGuard;

export interface McpGuardOptions extends McpConfig {
    environment?: Environment;
    policy?: PolicyEvaluationPort;
    store: Store;
    storeFlags?: readonly string[];
}

export interface McpProxyOptions extends McpGuardOptions {
    args?: readonly string[];
    command: string;
}

export interface McpRemoteProxyOptions extends McpGuardOptions {
    headers?: Record<string, string>;
    url: string | URL;
}

export interface McpServerExit {
    code: number | null;
    signal: NodeJS.Signals | null;
}

export interface McpToolConfig {
    approvers?: Approver[] | Approver[][];
    budgets?: McpBudget[];
    editable?: string[];
    effect?: "PURE" | "READ_ONLY" | "IDEMPOTENT_WRITE" | "NON_IDEMPOTENT_WRITE";
    key?: string;
    once?: boolean;
    onError?: "pass" | "not-applied" | "block";
    optional?: boolean;
    overBudget?: "deny" | "require-approval";
    policy?: McpDecision;
    stoppable?: boolean;
}

export interface McpTransport {
    close(): Promise<void>;
    onclose?: (() => void) | undefined;
    onerror?: ((error: Error) => void) | undefined;
    onmessage?: ((message: never, extra?: never) => void) | undefined;
    send(message: never, options?: never): Promise<void>;
    start(): Promise<void>;
}

export function readMcpConfig(file: string): Promise<McpConfig>;

export function runMcpProxy(input: McpProxyOptions): Promise<McpServerExit>;

export function runMcpRemoteProxy(input: McpRemoteProxyOptions): Promise<{
    signal: NodeJS.Signals | null;
}>;
