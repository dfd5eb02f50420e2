import { CreateTableCommand, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { describe, expect, test } from "vitest";
import { createTable, dynamoStore } from "../src/index.ts";
import { TABLE_SCHEMA } from "../src/table-schema.ts";
import { dynamo, failRequests, intercept, newClient, newName, newTable, openStore, scan } from "./local-table.ts";

const refusal = (code, text) => ({ code, message: expect.stringContaining(text) });
const append = (store) => store.journal.append("run", 0, "record", true);
const problems = async (store) => (await store.diagnose()).filter(({ status }) => status !== "ok");

async function tableWith(changes) {
  const TableName = newName();
  await newClient().send(
    new CreateTableCommand({ TableName, BillingMode: "PAY_PER_REQUEST", ...TABLE_SCHEMA, ...changes }),
  );
  return TableName;
}

describe.skipIf(!dynamo)("setting up", () => {
  test("createTable can race and be repeated, and states the layout", async () => {
    const options = { client: newClient(), table: newName() };
    await Promise.all([createTable(options), createTable(options)]);
    await createTable(options);
    expect(await scan(options.table)).toEqual([{ pk: { S: "layout" }, sk: { N: "0" }, version: { N: "1" } }]);
    expect(await problems(openStore(options.table))).toEqual([]);
  });

  test("a table made by other means works", async () => {
    expect(await append(openStore(await tableWith({})))).toBe("appended");
  });

  test("a missing table is named, and the same store works once it exists", async () => {
    const table = newName();
    const store = openStore(table);
    await expect(append(store)).rejects.toMatchObject(refusal("store-misconfigured", "createTable"));
    expect(await problems(store)).toMatchObject([{ status: "error", message: expect.stringContaining(table) }]);
    await createTable({ client: store.client, table });
    expect(await append(store)).toBe("appended");
  });

  test("a table with other keys is refused", async () => {
    const table = await tableWith({
      KeySchema: [{ AttributeName: "id", KeyType: "HASH" }],
      AttributeDefinitions: [{ AttributeName: "id", AttributeType: "S" }],
      GlobalSecondaryIndexes: undefined,
    });
    await expect(append(openStore(table))).rejects.toMatchObject({ code: "store-misconfigured" });
    await expect(createTable({ client: newClient(), table })).rejects.toMatchObject(
      refusal("store-misconfigured", "the table keyed by pk (S) and sk (N)"),
    );
  });

  test("a missing index is named", async () => {
    const store = openStore(
      await tableWith({
        AttributeDefinitions: TABLE_SCHEMA.AttributeDefinitions.slice(0, 3),
        GlobalSecondaryIndexes: TABLE_SCHEMA.GlobalSecondaryIndexes.slice(0, 1),
      }),
    );
    await expect(store.journal.list({ prefix: "", open: true })).rejects.toMatchObject({ code: "store-misconfigured" });
    expect(await problems(store)).toMatchObject([
      { check: "schema", message: expect.stringContaining('index "open"') },
    ]);
  });

  test("a newer layout is refused before anything is written", async () => {
    const table = await newTable();
    const Item = { pk: { S: "layout" }, sk: { N: "0" }, version: { N: "2" } };
    await newClient().send(new PutItemCommand({ TableName: table, Item }));
    const store = openStore(table);
    const tooNew = refusal("format-too-new", "Upgrade");
    await expect(append(store)).rejects.toMatchObject(tooNew);
    await expect(
      store.gate.acquire({ resource: "r", mode: "exclusive", ttlMs: 9_000, waitMs: 0 }),
    ).rejects.toMatchObject(tooNew);
    await expect(createTable({ client: store.client, table })).rejects.toMatchObject(tooNew);
    expect(await problems(store)).toMatchObject([{ check: "schema", status: "error" }]);
    expect(await scan(table)).toEqual([Item]);
  });

  test.each([
    ["AccessDeniedException", "IAM policy"],
    ["UnrecognizedClientException", "credentials"],
  ])("%s is a fault of the set-up", async (type, advice) => {
    const store = openStore(newName());
    failRequests(store.client, type);
    await expect(append(store)).rejects.toMatchObject(refusal("store-misconfigured", advice));
  });

  test("a global table gets a warning", async () => {
    const store = openStore(await newTable());
    intercept(store.client, async (_, input, send) => {
      const output = await send(input);
      return { ...output, Table: { ...output.Table, Replicas: [{ RegionName: "eu-west-1" }] } };
    });
    expect(await problems(store)).toMatchObject([{ check: "durability", status: "warning" }]);
  });

  test("bad options and cursors are refused", async () => {
    const client = newClient();
    for (const options of [undefined, { table: "calls" }, { client }, { client, table: 'a" SET b' }]) {
      expect(() => dynamoStore(options)).toThrow(expect.objectContaining({ code: "invalid-config" }));
    }
    const { journal } = dynamoStore({ client, table: "calls" });
    await expect(journal.list({ prefix: "", cursor: "page 2" })).rejects.toMatchObject({ code: "invalid-request" });
  });
});
