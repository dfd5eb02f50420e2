// The public API of @onceward/store-redis. Written by `npm run api`.

import { Cluster } from 'ioredis';
import { DiagnosableStore } from '@onceward/core/adapter';
import { Redis } from 'ioredis';

export interface RedisDurability {
    fsync?: boolean;
    replicas?: number;
}

export function redisStore(options: RedisStoreOptions): DiagnosableStore;

export interface RedisStoreOptions {
    allowEviction?: boolean;
    client: Redis | Cluster;
    durability?: RedisDurability;
    lockClients?: readonly (Redis | Cluster)[];
    onWarning?: (message: string) => void;
    prefix?: string;
    timeoutMs?: number;
}
