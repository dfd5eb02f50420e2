import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DescribeTableCommand, DynamoDBClient, paginateListTables } from "@aws-sdk/client-dynamodb";
import { type DynamoService, spawnPostgres, spawnRedis, startDynamo } from "@onceward-dev/services";
import { Redis } from "ioredis";
import pg from "pg";
import { openSqlite } from "./sqlite-driver.ts";

/** Where a guard keeps its records. Plain JSON. */
export type Address =
  | { kind: "sqlite"; path: string }
  | { kind: "redis"; url: string }
  | { kind: "postgres"; url: string }
  | { kind: "dynamodb"; url: string; clientConfig: DynamoService["clientConfig"]; tablePrefix: string };

export type BackendKind = Address["kind"];

/** An empty server, or file, that syncs every commit. DynamoDB Local is the exception: it works in memory. */
export interface Backend {
  address: Address;
  /** By the backend's own account. */
  storedBytes(): Promise<number>;
  stop(): Promise<void>;
}

const STARTERS: Record<BackendKind, () => Promise<Backend>> = { sqlite, redis, postgres, dynamodb };

/** Starts backends as they are asked for, one of each kind, and stops them when the work ends. */
export async function withBackends<T>(work: (backend: (kind: BackendKind) => Promise<Backend>) => Promise<T>) {
  const started = new Map<BackendKind, Backend>();
  try {
    return await work(async (kind) => {
      const backend = started.get(kind) ?? (await STARTERS[kind]());
      started.set(kind, backend);
      return backend;
    });
  } finally {
    for (const backend of started.values()) await backend.stop();
  }
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

async function sqlite(): Promise<Backend> {
  const folder = await mkdtemp(join(tmpdir(), "onceward-bench-"));
  const path = join(folder, "journal.db");
  async function storedBytes() {
    const database = openSqlite(path);
    const { size } = database
      .prepare("SELECT page_count * page_size AS size FROM pragma_page_count, pragma_page_size")
      .get();
    database.close();
    return Number(size);
  }
  return { address: { kind: "sqlite", path }, storedBytes, stop: () => rm(folder, { recursive: true }) };
}

async function redis(): Promise<Backend> {
  // A rewrite of the log that one side had caused would slow the other's round.
  const config = ['save ""', "appendonly yes", "appendfsync always", "auto-aof-rewrite-percentage 0"].join("\n");
  const { url, stop } = await spawnRedis({ config });
  async function storedBytes() {
    const client = new Redis(url);
    const sizeOf = async (key: string) => Number(await client.call("MEMORY", "USAGE", key, "SAMPLES", 0));
    return sum(await Promise.all((await client.keys("*")).map(sizeOf)).finally(() => client.disconnect()));
  }
  return { address: { kind: "redis", url }, storedBytes, stop };
}

async function postgres(): Promise<Backend> {
  const { url, stop } = await spawnPostgres({ args: ["-c", "max_connections=300"] });
  async function storedBytes() {
    const client = new pg.Client(url);
    await client.connect();
    const { rows } = await client
      .query("SELECT pg_database_size(current_database()) AS size")
      .finally(() => client.end());
    return Number(rows[0].size);
  }
  return { address: { kind: "postgres", url }, storedBytes, stop };
}

async function dynamodb(): Promise<Backend> {
  const { url, clientConfig, stop } = await startDynamo();
  const tablePrefix = `bench-${randomUUID()}-`;
  async function storedBytes() {
    const client = new DynamoDBClient(clientConfig);
    let bytes = 0;
    for await (const { TableNames = [] } of paginateListTables({ client }, {})) {
      for (const TableName of TableNames.filter((name) => name.startsWith(tablePrefix))) {
        bytes += (await client.send(new DescribeTableCommand({ TableName }))).Table?.TableSizeBytes ?? 0;
      }
    }
    client.destroy();
    return bytes;
  }
  return { address: { kind: "dynamodb", url, clientConfig, tablePrefix }, storedBytes, stop };
}
