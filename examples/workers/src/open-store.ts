import type { Store } from "@onceward/core";

/** The only code of the agent that knows its store. Each loads just its own client, and closes it with the store. */
export const STORES = {
  async sqlite(): Promise<Store> {
    const { sqliteStore } = await import("@onceward/store-sqlite");
    return sqliteStore({ path: String(process.env.SQLITE_PATH) });
  },

  async postgres(): Promise<Store> {
    const { postgresStore } = await import("@onceward/store-postgres");
    const { Pool } = await import("pg");
    const pool = new Pool({ connectionString: process.env.DATABASE_URL });
    const store = postgresStore({ pool });
    return { ...store, close: () => store.close().then(() => pool.end()) };
  },

  async redis(): Promise<Store> {
    const { redisStore } = await import("@onceward/store-redis");
    const { Redis } = await import("ioredis");
    const client = new Redis(String(process.env.REDIS_URL));
    const store = redisStore({ client });
    return { ...store, close: () => store.close().then(() => client.disconnect()) };
  },

  async dynamodb(): Promise<Store> {
    const { createTable, dynamoStore } = await import("@onceward/store-dynamodb");
    const { DynamoDBClient } = await import("@aws-sdk/client-dynamodb");
    const options = { client: new DynamoDBClient(), table: String(process.env.DYNAMODB_TABLE) };
    await createTable(options);
    const store = dynamoStore(options);
    return { ...store, close: () => store.close().then(() => options.client.destroy()) };
  },
};

export type StoreName = keyof typeof STORES;

export const isStoreName = (name: string): name is StoreName => Object.hasOwn(STORES, name);
