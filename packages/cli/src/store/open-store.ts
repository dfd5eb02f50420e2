import { encryptedStore, OncewardError } from "@onceward/core";
import type { DiagnosableStore } from "@onceward/core/adapter";
import { sqliteStore } from "@onceward/store-sqlite";
import { encryptionKeys } from "../keys/encryption-keys.ts";
import { openDynamo } from "./open-dynamo.ts";
import { isModulePath, openModule } from "./open-module.ts";
import { openPostgres } from "./open-postgres.ts";
import { openRedis } from "./open-redis.ts";
import { STORE_ADDRESSES, type StoreOptions } from "./store-options.ts";

/**
 * Opens the store, decrypting it if there are keys. Its `close()` also ends the client that was made for it.
 * `create` makes a missing SQLite file or PostgreSQL schema.
 * An address may hold a password, so no message quotes one.
 */
export async function openStore(options: StoreOptions, { create = false } = {}): Promise<DiagnosableStore> {
  const keys = await encryptionKeys(options.encryptionKeys);
  const store = await connect(options.store, { create, setting: "--store or ONCEWARD_STORE" });
  try {
    return keys ? { ...encryptedStore(store, keys), diagnose: () => store.diagnose() } : store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** The store as it is, never decrypted. `setting` is where the address came from. */
export async function connect(
  address: string,
  { create, setting }: { create: boolean; setting: string },
): Promise<DiagnosableStore> {
  if (/^postgres(ql)?:\/\//i.test(address)) return openPostgres(address, create);
  if (/^rediss?:\/\//i.test(address)) return openRedis(address);
  if (/^dynamodb:\/\//i.test(address)) return openDynamo(address);
  if (!isSqlitePath(address)) {
    throw new OncewardError("invalid-config", `The store is not ${STORE_ADDRESSES}. Check ${setting}.`);
  }
  return isModulePath(address) ? openModule(address) : sqliteStore({ path: address, create });
}

/** Whether it names a file: a database, or a module. A mistyped URL must not be taken for one, which messages quote. */
export function isSqlitePath(address: string): boolean {
  return address !== "" && !/:\/\/|^\W*(postgres(ql)?|rediss?|dynamodb):|:[^/\\]*@|\bpassword=/i.test(address);
}
