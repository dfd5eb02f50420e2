// The public API of @onceward/console. Written by `npm run api`.

import { KeyObject } from 'node:crypto';
import { Runtime } from '@onceward/core';

export type ConsoleHandler = (request: Request) => Promise<Response>;

export interface ConsoleOptions {
    identify(request: Request): Identity | null | undefined | Promise<Identity | null | undefined>;
    onError?(error: unknown): void;
    runtime: Runtime;
    signer?: ConsoleSigner;
    signInUrl?: string;
    signOutUrl?: string;
}

export interface ConsoleSigner {
    issuer?: string;
    privateKey: KeyObject | string;
    unchecked?: boolean;
}

export function createConsole(options: ConsoleOptions): ConsoleHandler;

export interface Identity {
    actor: string;
    groups?: readonly string[];
    roles: readonly Role[];
    tenants: readonly string[] | "all";
}

export type Role = "view" | "approve" | "resolve";
