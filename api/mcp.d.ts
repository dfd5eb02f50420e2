// The public API of @onceward/mcp. Written by `npm run api`.

import { PolicyEvaluationPort } from '@onceward/core';
import { Store } from '@onceward/core';

export interface McpConfig {
    approvers?: Record<string, string>;
    callsPerRun?: number;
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
    policy?: PolicyEvaluationPort;
    store: Store;
    storeFlags?: readonly string[];
}

export interface McpProxyOptions extends McpGuardOptions {
    args?: readonly string[];
    command: string;
}

export interface McpServerExit {
    code: number | null;
    signal: NodeJS.Signals | null;
}

export interface McpToolConfig {
    approvers?: string[];
    effect?: "PURE" | "READ_ONLY" | "IDEMPOTENT_WRITE" | "NON_IDEMPOTENT_WRITE";
    key?: string;
    once?: boolean;
    onError?: "pass" | "not-applied" | "block";
    optional?: boolean;
    policy?: McpDecision;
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
