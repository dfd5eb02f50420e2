import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { createTable } from "@onceward/store-dynamodb";
import { type Service, spawnPostgres, spawnRedis, startDynamo } from "@onceward-dev/services";
import type { StoreAddress } from "../protocol.ts";

/** An empty store. SQLite has no `service` to put a proxy in front of. */
export interface StoreServer {
  address: StoreAddress;
  service?: Service;
  stop(): Promise<void>;
}

export const STORE_SERVERS: Record<StoreAddress["kind"], () => Promise<StoreServer>> = {
  async sqlite() {
    const folder = await mkdtemp(join(tmpdir(), "onceward-chaos-"));
    return { address: { kind: "sqlite", path: join(folder, "chaos.db") }, stop: () => rm(folder, { recursive: true }) };
  },

  // The first workers race to make the tables, and may be killed while they do.
  async postgres() {
    const service = await spawnPostgres();
    return { address: { kind: "postgres", url: service.url, schema: "chaos" }, service, stop: service.stop };
  },

  async redis() {
    const service = await spawnRedis({ config: "appendonly yes\nappendfsync always" });
    return { address: { kind: "redis", url: service.url }, service, stop: service.stop };
  },

  async dynamodb() {
    const service = await startDynamo();
    const { url, clientConfig, stop } = service;
    const table = `chaos-${randomUUID()}`;
    const client = new DynamoDBClient(clientConfig);
    await createTable({ client, table }).finally(() => client.destroy());
    return { address: { kind: "dynamodb", url, table, clientConfig }, service, stop };
  },
};
