// The public API of @onceward/policy-opa. Written by `npm run api`.

import { PolicyEvaluationPort } from '@onceward/core';
import { PolicyRequest } from '@onceward/core';

export function opaPolicy(options: OpaPolicyOptions): PolicyEvaluationPort;

export interface OpaPolicyOptions {
    args?: (request: PolicyRequest) => unknown;
    fetch?: (url: string, init: RequestInit) => Promise<Response>;
    headers?: Record<string, string>;
    path: string;
    policyId?: string;
    policyVersion?: string;
    strictBuiltinErrors?: boolean;
    timeoutMs?: number;
    token?: string;
    url: string | URL;
}
