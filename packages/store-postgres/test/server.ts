import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, inject } from "vitest";

export const postgres = inject("postgres");

const pools: pg.Pool[] = [];
afterAll(() => Promise.all(pools.filter((pool) => !pool.ending).map((pool) => pool.end())));

/** Idle connections close soon, so that the files together stay below the server's limit. */
export function newPool(config: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({ connectionString: postgres?.url, max: 5, idleTimeoutMillis: 500, ...config });
  pools.push(pool);
  return pool;
}

export const newName = () => `test_${randomUUID().replaceAll("-", "")}`;

export async function recordsOf({ journal }, stream: string): Promise<string[]> {
  const records = [];
  for await (const { record } of journal.read(stream, 0)) records.push(record);
  return records;
}

/** Makes each query of the pool's clients wait for `before`, and fail if that does. */
export function awaitingEachQuery(pool: pg.Pool, before: (text: string) => Promise<void>): pg.Pool {
  return pool.on("connect", (client) => {
    const query = client.query.bind(client);
    client.query = (config, values) => before(config.text ?? config).then(() => query(config, values));
  });
}
