// The public API of @onceward/store-postgres. Written by `npm run api`.

import { DiagnosableStore } from '@onceward/core/adapter';
import { Pool } from 'pg';
import { PoolClient } from 'pg';
import { Runtime } from '@onceward/core';
import { Tool } from '@onceward/core';
import { ToolContext } from '@onceward/core';
import { ToolDefinition } from '@onceward/core';

export function guardSettings<Args, Result, Input>(tool: Tool<Args, Result, Input>): Omit<Tool<Args, Result, Input>, "name" | "input" | "execute">;

const ISOLATION_LEVELS: readonly ["read committed", "repeatable read", "serializable"];

export function postgresStore(options: PostgresStoreOptions): DiagnosableStore;

export interface PostgresStoreOptions extends SchemaOptions {
    pool: Pool;
}

export function pruneProofs(pool: Pool, runtime: Runtime, options?: {
    schema?: string;
}): Promise<{
    examined: number;
    pruned: number;
}>;

export interface SchemaOptions {
    create?: boolean;
    schema?: string;
}

export function schemaSql(options?: SchemaSqlOptions): string;

export interface SchemaSqlOptions {
    grantTo?: string;
    schema?: string;
}

const SUPPLIED: readonly ["effect", "reconcile", "notApplied", "transactional"];

export interface TransactionalTool<Args = unknown, Result = unknown, Input = Args> extends Tool<Args, Result, Input> {
    execute(args: Args, context: ToolContext): Promise<Result>;
}

export function transactionalTool<Args, Result, Input = Args>(pool: Pool, definition: TransactionalToolDefinition<Args, Result, Input>): TransactionalTool<Args, Result, Input>;

export interface TransactionalToolDefinition<Args = unknown, Result = unknown, Input = Args> extends Omit<ToolDefinition<Args, Result, Input>, "execute" | (typeof SUPPLIED)[number]>, SchemaOptions {
    execute(client: PoolClient, args: Args, context: ToolContext): Result | Promise<Result>;
    idleTimeoutMs?: number;
    isolation?: (typeof ISOLATION_LEVELS)[number];
}
