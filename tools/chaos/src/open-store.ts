import type { Store } from "@onceward/core";
import type { StoreAddress } from "./protocol.ts";

/** Loads only the one adapter, since a worker's start is most of what a kill costs. Closing also closes the client. */
export async function openStore(address: StoreAddress): Promise<Store> {
  if (address.kind === "sqlite") return (await import("@onceward/store-sqlite")).sqliteStore({ path: address.path });
  if (address.kind === "postgres") {
    const [{ postgresStore }, { Pool }] = await Promise.all([import("@onceward/store-postgres"), import("pg")]);
    const pool = new Pool({ connectionString: address.url, max: 4 });
    return closingWith(postgresStore({ pool, schema: address.schema }), () => pool.end());
  }
  if (address.kind === "redis") {
    const [{ redisStore }, { Redis }] = await Promise.all([import("@onceward/store-redis"), import("ioredis")]);
    const client = new Redis(address.url);
    return closingWith(redisStore({ client }), () => client.disconnect());
  }
  const { dynamoStore } = await import("@onceward/store-dynamodb");
  const { DynamoDBClient } = await import("@aws-sdk/client-dynamodb");
  const client = new DynamoDBClient({ ...address.clientConfig, endpoint: address.url });
  return closingWith(dynamoStore({ client, table: address.table }), () => client.destroy());
}

function closingWith(store: Store, closeClient: () => unknown): Store {
  return { ...store, close: () => store.close().finally(closeClient) };
}
