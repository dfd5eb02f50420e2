import { encryptedStore, OncewardError } from "@onceward/core";
import type { DiagnosableStore } from "@onceward/core/adapter";
import { sqliteStore } from "@onceward/store-sqlite";
import { encryptionKeys } from "../keys/encryption-keys.ts";
import { openDynamo } from "./open-dynamo.ts";
import { openRedis } from "./open-redis.ts";
import type { StoreOptions } from "./store-options.ts";

/**
 * Opens the store, decrypting it if there are keys. Its `close()` also ends the client that was made for it.
 * `create` makes a missing SQLite file. An address may hold a password, so no message quotes one.
 */
export async function openStore(options: StoreOptions, { create = false } = {}): Promise<DiagnosableStore> {
  const keys = await encryptionKeys(options.encryptionKeys);
  const store = await connect(options.store, create);
  try {
    return keys ? { ...encryptedStore(store, keys), diagnose: () => store.diagnose() } : store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

async function connect(address: string, create: boolean): Promise<DiagnosableStore> {
  if (/^rediss?:\/\//i.test(address)) return openRedis(address);
  if (/^dynamodb:\/\//i.test(address)) return openDynamo(address);
  if (!isSqlitePath(address)) {
    throw new OncewardError(
      "invalid-config",
      "The store is not a SQLite path, redis://…, rediss://… or dynamodb://<table>. Check --store or ONCEWARD_STORE.",
    );
  }
  return sqliteStore({ path: address, create });
}

/** A mistyped URL must not be taken for a path, which messages quote. */
export function isSqlitePath(address: string): boolean {
  return address !== "" && !/:\/\/|^\W*(rediss?|dynamodb):|:[^/\\]*@/i.test(address);
}
