import { randomUUID } from "node:crypto";
import {
  CreateTableCommand,
  DescribeTableCommand,
  DynamoDBClient,
  PutItemCommand,
  paginateScan,
} from "@aws-sdk/client-dynamodb";
import { createTable, dynamoStore } from "@onceward/store-dynamodb";
import { startDynamo } from "@onceward-dev/services";
import { asJson, type Backend } from "./backend.ts";

/** Its dump is the table's keys and indexes, and every item. */
export async function dynamoBackend(): Promise<Backend> {
  const server = await startDynamo();
  const client = new DynamoDBClient(server.clientConfig);
  return {
    async open(dump) {
      const table = `compatibility-${randomUUID()}`;
      await (dump ? restore(client, table, dump) : createTable({ client, table }));
      const store = dynamoStore({ client, table });
      return { store, dump: () => store.close().then(() => dumpOf(client, table)) };
    },
    async stop() {
      client.destroy();
      await server.stop();
    },
  };
}

async function restore(client: DynamoDBClient, TableName: string, dump: Buffer): Promise<void> {
  const { schema, items } = JSON.parse(String(dump));
  await client.send(new CreateTableCommand({ TableName, BillingMode: "PAY_PER_REQUEST", ...schema }));
  for (const Item of items) await client.send(new PutItemCommand({ TableName, Item }));
}

async function dumpOf(client: DynamoDBClient, TableName: string): Promise<Buffer> {
  const { Table } = await client.send(new DescribeTableCommand({ TableName }));
  const schema = {
    KeySchema: Table?.KeySchema,
    AttributeDefinitions: Table?.AttributeDefinitions,
    GlobalSecondaryIndexes: Table?.GlobalSecondaryIndexes?.map(({ IndexName, KeySchema, Projection }) => ({
      IndexName,
      KeySchema,
      Projection,
    })),
  };
  const items = [];
  for await (const page of paginateScan({ client }, { TableName, ConsistentRead: true })) {
    items.push(...(page.Items ?? []));
  }
  return asJson({ schema, items });
}
