import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { allowAll, callTool, createRuntime, defineTool, openTrajectory } from "@onceward/core";
import { createTable } from "@onceward/store-dynamodb";
import { postgresStore } from "@onceward/store-postgres";
import { sqliteStore } from "@onceward/store-sqlite";
import { available, startDynamo, startPostgres, startRedis } from "@onceward-dev/services";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";

const OWN_STORE = fileURLToPath(new URL("./own-store.mjs", import.meta.url));
const FIXTURE = new URL("../../../tools/compatibility/fixtures/format-1/sqlite.db.gz", import.meta.url);
const scratch = scratchFolder();
const newPath = () => join(scratch, `${randomUUID()}.db`);
const migrating = (from, to, wait = "0") => ["migrate", "--from", from, "--to", to, "--wait", wait];

/** Every kind of node, a large payload, keys, an encrypted run, a pruned one, open ones and MCP state. */
function richStore() {
  const path = newPath();
  writeFileSync(path, gunzipSync(readFileSync(FIXTURE)));
  return path;
}

async function withJournal(path, work) {
  const store = sqliteStore({ path });
  return work(store.journal).finally(() => store.close());
}

const contentsOf = (path) =>
  withJournal(path, async (journal) => {
    const records = {};
    for (const stream of (await journal.list({ prefix: "", limit: 1_000 })).streams) {
      records[stream] = [];
      for await (const entry of journal.read(stream, 0)) records[stream].push(entry);
    }
    return { records, open: (await journal.list({ prefix: "", open: true, limit: 1_000 })).streams };
  });

test.skipIf(!(await available("postgres-service", "redis-service", "dynamodb-service")))(
  "a history that goes through every store comes back the same",
  async () => {
    const servers = await Promise.all([startPostgres(), startRedis(), startDynamo()]);
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    const [postgres, redis, { clientConfig }] = servers;
    const name = `moved-${randomUUID()}`;
    const client = new DynamoDBClient(clientConfig);
    await createTable({ client, table: name }).finally(() => client.destroy());
    const env = {
      AWS_ENDPOINT_URL: clientConfig.endpoint,
      AWS_ACCESS_KEY_ID: clientConfig.credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: clientConfig.credentials.secretAccessKey,
      AWS_DEFAULTS_MODE: "standard",
    };
    const [first, last] = [richStore(), newPath()];
    const stops = [
      `${postgres.url}?schema=${name}`,
      `${redis.url}?prefix=${name}`,
      `dynamodb://${name}?region=${clientConfig.region}`,
      last,
    ];

    let from = first;
    for (const to of stops) {
      const { streams, records, copied } = await json(migrating(from, to), { env });
      expect(Object.keys(streams)).toEqual(["key", "mcp", "payload", "run"]);
      expect(copied).toBe(records);
      from = to;
    }
    const original = await contentsOf(first);
    expect(await contentsOf(last)).toEqual(original);
    expect(original.open).not.toEqual([]);
    const all = Object.values(original.records);
    expect(all.some((entries) => entries[1]?.position > 1)).toBe(true);
    expect(all.some(([{ record }]) => record.startsWith("onceward.encrypted/"))).toBe(true);
  },
);

test.skipIf(!(await available("postgres-service")))("an order paid before the move is not paid again", async () => {
  const { url, stop } = await startPostgres();
  const pool = new pg.Pool({ connectionString: url });
  onTestFinished(() => pool.end().then(stop));
  const paid = [];
  const refund = defineTool({
    name: "refund",
    effect: "NON_IDEMPOTENT_WRITE",
    key: ({ order }) => order,
    execute: ({ order }) => paid.push(order),
  });
  const refundOn = (store, runId) =>
    callTool(openTrajectory(createRuntime({ store, policy: allowAll }), runId), refund, { order: "A1" }).finally(() =>
      store.close(),
    );

  const [path, schema] = [newPath(), `moved-${randomUUID()}`];
  await refundOn(sqliteStore({ path }), "ticket-1");
  const { stdout, stderr } = await onceward(migrating(path, `${url}?schema=${schema}`, "1"));
  expect(stderr).toContain("Watching the source for 1 second");
  expect(stdout).toMatch(/^Runs +1\nBusiness keys +1\n/m);
  expect(await refundOn(postgresStore({ pool, schema }), "ticket-2")).toMatchObject({ result: 1, replayed: true });
  expect(paid).toEqual(["A1"]);
});

test("a migration that is killed again and again ends with an exact copy", async () => {
  const [from, to] = [richStore(), newPath()];
  await withJournal(from, async (journal) => {
    for (let position = 0; position < 300; position++) await journal.append("mcp/long", position, `${position}`, false);
    await journal.prune("mcp/long", 290, "trimmed");
  });
  for (const death of [{ DIE_AT_APPEND: "40" }, { DIE_AT_PRUNE: "1" }, { DIE_AT_APPEND: "200" }]) {
    const { signal } = await onceward(migrating(from, OWN_STORE), { env: { OWN_STORE: to, ...death } });
    expect(signal).toBe("SIGKILL");
  }
  const { records, copied } = await json(migrating(from, to));
  expect(copied).toBeLessThan(records);
  expect(await contentsOf(to)).toEqual(await contentsOf(from));
  expect(await json(migrating(from, to))).toMatchObject({ records, copied: 0 });
});

test("a source that is being written is refused before anything is copied", async () => {
  const [from, to] = [richStore(), newPath()];
  let ended: object | undefined;
  const migration = onceward(migrating(from, to, "2")).then((result) => {
    ended = result;
  });
  await withJournal(from, async (journal) => {
    for (let position = 0; !ended; await sleep(50)) await journal.append("mcp/busy", position++, "{}", false);
  });
  await migration;
  expect(ended).toEqual(refusal(1, /still being written/));
  expect((await contentsOf(to)).records).toEqual({});
});

test.each([
  ["a stream of its own", { "run/a/other": ["one"] }],
  ["another record", { "run/a/shared": ["one", "rival"] }],
  ["later records", { "run/a/shared": ["one", "two", "three"] }],
])("a target with %s is refused, and left as it was", async (_, streams) => {
  const fill = (path, contents) =>
    withJournal(path, async (journal) => {
      for (const [stream, records] of Object.entries(contents)) {
        for (const [position, record] of records.entries()) await journal.append(stream, position, record, false);
      }
    });
  const [from, to] = [newPath(), newPath()];
  await fill(from, { "run/a/shared": ["one", "two"], "run/a/new": ["one"] });
  await fill(to, streams);
  const before = await contentsOf(to);
  expect(await onceward(migrating(from, to))).toEqual(refusal(1, /The target has other history/));
  expect(await contentsOf(to)).toEqual(before);
});

test("a search index on either side is not history", async () => {
  const [from, to] = [newPath(), newPath()];
  const tool = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute() {} });
  const store = sqliteStore({ path: from });
  await callTool(openTrajectory(createRuntime({ store, policy: allowAll }), "ticket-1"), tool, { order: "A1" });
  await store.close();
  await onceward(migrating(from, to));
  for (const path of [from, to]) await onceward(["index", "--store", path]);
  expect(Object.keys((await contentsOf(to)).records)).toContain("search/1");

  expect((await json(migrating(from, to))).streams).toEqual({ run: 1 });
  expect((await json(["calls", "--store", to])).calls).toMatchObject([{ runId: "ticket-1" }]);
});

test("a target that changes a record fails the verification", async () => {
  const env = { OWN_STORE: newPath(), GARBLE: "OBSERVATION" };
  expect(await onceward(migrating(richStore(), OWN_STORE), { env })).toEqual(refusal(1, /The copy differs/));
});

test("an empty source, and one that is the target too, are refused", async () => {
  const path = newPath();
  await contentsOf(path);
  expect(await onceward(migrating(path, newPath()))).toEqual(refusal(2, /The source is empty/));
  expect(await onceward(migrating(path, path))).toEqual(refusal(2, /the same store/));
});
