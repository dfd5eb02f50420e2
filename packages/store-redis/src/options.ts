import { OncewardError } from "@onceward/core";
import type { Cluster, Redis } from "ioredis";

/** What Redis must acknowledge before an append is answered. While it waits, it blocks the client's connection. */
export interface RedisDurability {
  /** How many replicas must have the record. Default 0. */
  replicas?: number;
  /** Whether the master, and those replicas, must have synced the record to disk. Needs Redis 7.2 and `appendonly`. */
  fsync?: boolean;
}

/** How a Redis store is set up. */
export interface RedisStoreOptions {
  /** An ioredis client for a single server, Sentinel or Cluster. The caller closes it. */
  client: Redis | Cluster;
  /** Clients for an odd number of independent servers, of which a majority grants each lease. Default `[client]`. */
  lockClients?: readonly (Redis | Cluster)[];
  /** Starts every key, after the client's own `keyPrefix`. No braces. Default `"onceward"`. */
  prefix?: string;
  /** Without it, an append is as durable as the server's own settings make it. */
  durability?: RedisDurability;
  /** Accepts a server that may evict any key. A write whose record was evicted can run again. Default false. */
  allowEviction?: boolean;
  /** How long Redis has to answer a command. The wait for `durability` takes up to half of it. Default 5,000. */
  timeoutMs?: number;
  /** Called once for each risk: lost writes, evicted leases or eventual consistency. Default: a process warning. */
  onWarning?: (message: string) => void;
}

export interface Settings extends Required<RedisStoreOptions> {
  durability: Required<RedisDurability>;
}

const MAX_TIMEOUT_MS = 600_000;

/** Fills in the defaults. Refuses unknown names too, since a misspelt `durability` would pass in silence. */
export function settingsFrom(options: RedisStoreOptions): Settings {
  const {
    client,
    lockClients = [client],
    prefix = "onceward",
    durability = {},
    allowEviction = false,
    timeoutMs = 5_000,
    onWarning = (message: string) => process.emitWarning(message, { code: "ONCEWARD_REDIS_DURABILITY" }),
    ...unknown
  } = { ...options };
  demand(isClient(client), "`client` must be an ioredis Redis or Cluster, as in redisStore({ client: new Redis() })");
  demand(Array.isArray(lockClients) && lockClients.every(isClient), "`lockClients` must be a list of ioredis clients");
  demand(
    lockClients.length % 2 === 1 && new Set(lockClients).size === lockClients.length,
    "`lockClients` must hold an odd number of different clients, so that a vote cannot be tied",
  );
  demand(
    typeof prefix === "string" && /^[^{}]+$/.test(prefix),
    "`prefix` must be text that is not empty and has no braces, which would put every key in one Cluster slot",
  );
  demand(typeof allowEviction === "boolean", "`allowEviction` must be true or false");
  demand(
    Number.isInteger(timeoutMs) && timeoutMs > 0 && timeoutMs <= MAX_TIMEOUT_MS,
    `\`timeoutMs\` must be a whole number from 1 to ${MAX_TIMEOUT_MS}`,
  );
  demand(typeof onWarning === "function", "`onWarning` must be a function");
  refuseUnknown(unknown, "");
  return { client, lockClients, prefix, durability: durabilityFrom(durability), allowEviction, timeoutMs, onWarning };
}

function durabilityFrom(durability: RedisDurability): Required<RedisDurability> {
  demand(typeof durability === "object" && durability !== null, "`durability` must be an object: { replicas, fsync }");
  const { replicas = 0, fsync = false, ...unknown } = durability;
  demand(Number.isSafeInteger(replicas) && replicas >= 0, "`durability.replicas` must be a whole number, 0 or more");
  demand(typeof fsync === "boolean", "`durability.fsync` must be true or false");
  refuseUnknown(unknown, "durability.");
  return { replicas, fsync };
}

function isClient(value: Redis | Cluster | undefined): boolean {
  return typeof value?.sendCommand === "function" && typeof value.status === "string";
}

function refuseUnknown(options: object, path: string): void {
  const [name] = Object.keys(options);
  demand(name === undefined, `\`${path}${name}\` is not an option. Check its spelling`);
}

function demand(condition: boolean, advice: string): void {
  if (!condition) throw new OncewardError("invalid-config", `redisStore: ${advice}.`);
}
