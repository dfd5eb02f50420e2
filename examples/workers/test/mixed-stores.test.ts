import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { allowAll, callTool, createRuntime, defineTool, openTrajectory } from "@onceward/core";
import { createTable, dynamoStore } from "@onceward/store-dynamodb";
import { redisStore } from "@onceward/store-redis";
import { available, spawnRedis, startDynamo } from "@onceward-dev/services";
import { Redis } from "ioredis";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

describe.skipIf(!(await available("redis-server", "dynamodb-service")))("a journal with another store's gate", () => {
  const stores = {};
  const endings = [];
  let redisServer: Awaited<ReturnType<typeof spawnRedis>>;

  beforeAll(async () => {
    const [redis, dynamo] = await Promise.all([spawnRedis(), startDynamo()]);
    const client = new Redis(redis.url);
    const options = { client: new DynamoDBClient(dynamo.clientConfig), table: `mixed-${randomUUID()}` };
    await createTable(options);
    redisServer = redis;
    stores.Redis = redisStore({ client, timeoutMs: 3_000, onWarning() {} });
    stores.DynamoDB = dynamoStore(options);
    endings.push(stores.Redis.close, stores.DynamoDB.close, () => client.disconnect(), redis.stop, dynamo.stop);
  });
  afterAll(async () => {
    for (const end of endings) await end();
  });

  /** Each call is made by a runtime of its own, and the tool answers how many were then at work. */
  function agent(journalOf, gateOf) {
    const store = { journal: stores[journalOf].journal, gate: stores[gateOf].gate, close: async () => {} };
    const tenant = randomUUID();
    let working = 0;
    const execute = vi.fn(async () => {
      const company = ++working;
      await sleep(100);
      working--;
      return company;
    });
    const concurrency = { resource: () => "account", mode: "exclusive" };
    const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", concurrency, execute });
    function call(order, waitMs = 120_000) {
      const runtime = createRuntime({ store, policy: allowAll, limits: { portTimeoutMs: 60_000 } });
      return callTool(openTrajectory(runtime, order, { tenant }), refund, { order }, { waitMs });
    }
    return { call, execute };
  }

  test.for([
    ["DynamoDB", "Redis"],
    ["Redis", "DynamoDB"],
  ])("%s records each call once, and %s lets one in at a time", async ([journalOf, gateOf]) => {
    const { call, execute } = agent(journalOf, gateOf);
    const outcomes = await Promise.all(["A1", "A1", "B2", "B2", "C3"].map((order) => call(order)));
    expect(outcomes).toMatchObject(Array(5).fill({ status: "succeeded", result: 1 }));
    expect(execute).toHaveBeenCalledTimes(3);
  });

  test("while only the gate is down, finished calls replay and new ones do not start", async () => {
    const { call, execute } = agent("DynamoDB", "Redis");
    await call("A1");
    await redisServer.kill();
    expect(await call("A1")).toMatchObject({ status: "succeeded", replayed: true });
    expect(await call("B2", 0)).toMatchObject({ status: "in-progress", reason: expect.stringContaining("Redis") });
    expect(execute).toHaveBeenCalledOnce();

    await redisServer.restart();
    expect(await call("B2")).toMatchObject({ status: "succeeded", replayed: false });
  });
});
