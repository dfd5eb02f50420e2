import { setTimeout as sleep } from "node:timers/promises";
import {
  CreateTableCommand,
  DescribeTableCommand,
  PutItemCommand,
  type TableDescription,
} from "@aws-sdk/client-dynamodb";
import { OncewardError } from "@onceward/core";
import { LAYOUT_KEY, LAYOUT_VERSION, number } from "./layout.ts";
import { type DynamoStoreOptions, Table } from "./table.ts";
import { schemaProblem, TABLE_SCHEMA } from "./table-schema.ts";

const READY_TIMEOUT_MS = 300_000;
const POLL_MS = 500;

/**
 * Creates the table, billed on demand, and waits up to five minutes until it can be used. Safe to repeat and to race.
 * A table of that name that has other keys or lacks an index is left alone, and refused as `store-misconfigured`.
 */
export async function createTable(options: DynamoStoreOptions): Promise<void> {
  const table = new Table(options);
  const create = new CreateTableCommand({ TableName: table.name, BillingMode: "PAY_PER_REQUEST", ...TABLE_SCHEMA });
  await table.sendUnchecked(create).catch(ignore("ResourceInUseException"));
  const problem = schemaProblem(await whenUsable(table));
  if (problem) throw new OncewardError("store-misconfigured", problem);
  await table.writeIf(
    new PutItemCommand({
      TableName: table.name,
      Item: { ...LAYOUT_KEY, version: number(LAYOUT_VERSION) },
      ConditionExpression: "attribute_not_exists(pk)",
    }),
  );
}

// The SDK's waiter would go on polling through a denial of access, and then report only its timeout.
async function whenUsable(table: Table): Promise<TableDescription> {
  for (const giveUpAt = Date.now() + READY_TIMEOUT_MS; Date.now() < giveUpAt; await sleep(POLL_MS)) {
    const describe = new DescribeTableCommand({ TableName: table.name });
    // Just after its creation, a table may not be found yet.
    const found = (await table.sendUnchecked(describe).catch(ignore("ResourceNotFoundException")))?.Table;
    if (found?.TableStatus === "ACTIVE" || found?.TableStatus === "UPDATING") return found;
  }
  throw new OncewardError(
    "store-unavailable",
    `The DynamoDB table "${table.name}" is not active yet. Try again later.`,
  );
}

function ignore(name: string) {
  return (error: Error): undefined => {
    if ((error.cause as Error | undefined)?.name !== name) throw error;
  };
}
