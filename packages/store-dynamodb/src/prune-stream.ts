import { setTimeout as sleep } from "node:timers/promises";
import { BatchWriteItemCommand, UpdateItemCommand, type WriteRequest } from "@aws-sdk/client-dynamodb";
import { OncewardError } from "@onceward/core";
import { type Item, OPEN_INDEX, recordKey } from "./layout.ts";
import { streamPages } from "./stream-pages.ts";
import type { Table } from "./table.ts";

const MAX_BATCH = 25;
const MAX_TRIES = 8;

export async function pruneStream(table: Table, stream: string, last: number, tombstone: string): Promise<void> {
  const { written } = await table.writeIf(
    new UpdateItemCommand({
      TableName: table.name,
      Key: recordKey(stream, 0),
      ConditionExpression: "attribute_exists(pk)",
      // An old mark would count again if record 0 became the last.
      UpdateExpression: `SET #record = :tombstone REMOVE ${OPEN_INDEX.attribute}`,
      ExpressionAttributeNames: { "#record": "record" },
      ExpressionAttributeValues: { ":tombstone": { S: tombstone } },
    }),
  );
  if (!written) return;
  for await (const keys of streamPages(
    table,
    stream,
    { first: 1, last: last - 1 },
    { ProjectionExpression: "pk, sk" },
  )) {
    while (keys.length > 0) await deleteBatch(table, keys.splice(0, MAX_BATCH));
  }
}

async function deleteBatch(table: Table, keys: Item[]): Promise<void> {
  let left: WriteRequest[] = keys.map((Key) => ({ DeleteRequest: { Key } }));
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if (tries > 0) await sleep(Math.random() * 20 * 2 ** tries);
    const { UnprocessedItems } = await table.send(new BatchWriteItemCommand({ RequestItems: { [table.name]: left } }));
    left = UnprocessedItems?.[table.name] ?? [];
    if (left.length === 0) return;
  }
  throw new OncewardError(
    "store-unavailable",
    `DynamoDB keeps throttling deletes in "${table.name}". Prune again later.`,
  );
}
