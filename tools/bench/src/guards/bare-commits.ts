import { openSqlite } from "../sqlite-driver.ts";
import type { GuardSpec } from "./open-guard.ts";
import type { Call, Effect, Guard } from "./workload.ts";

/** The floor for any durable guard: one synced row before the effect and one after, with no index and no check. */
export async function open({ address }: GuardSpec, effect: Effect): Promise<Guard> {
  if (address.kind !== "sqlite") throw new Error(`Bare commits need SQLite, not ${address.kind}.`);
  const database = openSqlite(`${address.path}.bare`);
  database.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    CREATE TABLE log (entry TEXT NOT NULL);
  `);
  const insert = database.prepare("INSERT INTO log (entry) VALUES (?)");
  const call: Call = async (refund) => {
    insert.run(JSON.stringify(refund));
    insert.run(JSON.stringify(await effect(refund)));
  };
  return { run: (_runId, work) => work(call), close: async () => database.close() };
}
