import { randomBytes, randomUUID } from "node:crypto";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { encryptedStore, memoryStore } from "@onceward/core";
import { createTable, dynamoStore } from "@onceward/store-dynamodb";
import { postgresStore } from "@onceward/store-postgres";
import { redisStore } from "@onceward/store-redis";
import { available, startDynamo, startPostgres, startRedis } from "@onceward-dev/services";
import { Redis } from "ioredis";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../cli/test/scratch-folder.ts";
import { openShop } from "../../cli/test/shop.ts";
import { ask, consoleOf } from "./host.ts";

const scratch = scratchFolder();
const RUNS = 53;

async function started(start) {
  const service = await start();
  onTestFinished(() => service.stop());
  return service;
}

/** Each gives what stands in for the shop's own SQLite store. */
const STORES = {
  memory: { open: async () => () => memoryStore() },
  SQLite: { open: async () => (store) => store },
  "encrypted SQLite": {
    open: async () => (store) => encryptedStore(store, [{ id: "k", key: randomBytes(32).toString("base64") }]),
  },
  PostgreSQL: {
    needs: "postgres-service",
    async open() {
      const pool = new pg.Pool({ connectionString: (await started(startPostgres)).url });
      onTestFinished(() => pool.end());
      return () => postgresStore({ pool, schema: `console_${randomBytes(8).toString("hex")}` });
    },
  },
  Redis: {
    needs: "redis-service",
    async open() {
      const client = new Redis((await started(startRedis)).url);
      onTestFinished(() => client.disconnect());
      return () => redisStore({ client, prefix: randomUUID(), onWarning() {} });
    },
  },
  DynamoDB: {
    needs: "dynamodb-service",
    async open() {
      const options = {
        client: new DynamoDBClient((await started(startDynamo)).clientConfig),
        table: `Runs_${randomUUID()}`,
      };
      onTestFinished(() => options.client.destroy());
      await createTable(options);
      return () => dynamoStore(options);
    },
  },
};

for (const [name, { needs, open }] of Object.entries(STORES)) {
  test.skipIf(needs && !(await available(needs)))(
    `the inbox, runs, search and a timeline are right on ${name}`,
    async () => {
      const shop = openShop(scratch, { wrap: await open() });
      const ids = Array.from({ length: RUNS }, (_, n) => `run-${n}`);
      for (const [n, runId] of ids.entries()) {
        const args = { order: `A-${n}`, cents: n === 7 ? 20_000 : 5 };
        await shop.ago((n + 1) * 600_000, () => (n === 9 ? shop.lose : shop.ask)(runId, "c", args));
      }
      await shop.lose("other", "c", { order: "A-17" }, { tenant: "acme" });
      const handler = consoleOf(shop);
      const get = async (route, query = {}) =>
        (await ask(handler, "viewer", `${route}?${new URLSearchParams(query)}`)).reply;
      const runIds = (rows) => rows.map(({ runId }) => runId);

      expect((await get("inbox")).items).toMatchObject([
        { runId: "run-9", kind: "unknown" },
        { runId: "run-7", kind: "approval" },
      ]);
      const newest = await get("recent-runs");
      const oldest = await get("recent-runs", { cursor: newest.cursor });
      expect(runIds([...newest.runs, ...oldest.runs])).toEqual(ids);
      expect((await get("recent-runs", { cursor: oldest.previousCursor })).runs).toEqual(newest.runs);
      expect(runIds((await get("recent-runs", { status: "open" })).runs)).toEqual(["run-7", "run-9"]);
      expect(runIds((await get("calls", { text: "a-17" })).calls)).toEqual(["run-17"]);
      const first = await get("runs");
      expect(runIds([...first.runs, ...(await get("runs", { cursor: first.cursor })).runs]).sort()).toEqual(
        ids.toSorted(),
      );
      expect((await get("run", { tenant: "default", runId: "run-9" })).calls).toMatchObject([
        { status: "unknown", preview: expect.stringContaining("A-9") },
      ]);
    },
  );
}
