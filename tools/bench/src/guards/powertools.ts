import { IdempotencyConfig, makeIdempotent } from "@aws-lambda-powertools/idempotency";
import type { Address } from "../backends.ts";
import type { GuardSpec } from "./open-guard.ts";
import type { Effect, Guard } from "./workload.ts";

/** Powertools' idempotency utility with its defaults, keyed on the whole payload. */
export async function open({ address, leaseMs = 15_000 }: GuardSpec, effect: Effect): Promise<Guard> {
  const { persistenceStore, disconnect } = await connect(address);
  const config = new IdempotencyConfig({});
  // Without a Lambda's deadline it would log a warning for every call.
  config.registerLambdaContext({ getRemainingTimeInMillis: () => leaseMs } as never);
  const call = makeIdempotent(effect, { persistenceStore, config, keyPrefix: "refund" });
  return { run: (_runId, work) => work(call), close: async () => disconnect() };
}

async function connect(address: Address) {
  if (address.kind === "redis") return onRedis(address.url);
  if (address.kind === "dynamodb") return onDynamo(address);
  throw new Error(`Powertools has no store on ${address.kind}.`);
}

async function onRedis(url: string) {
  const { CachePersistenceLayer } = await import("@aws-lambda-powertools/idempotency/cache");
  const { createClient } = await import("@redis/client");
  const client = await createClient({ url }).connect();
  return { persistenceStore: new CachePersistenceLayer({ client }), disconnect: () => client.destroy() };
}

async function onDynamo({ clientConfig, url, tablePrefix }: Extract<Address, { kind: "dynamodb" }>) {
  const { DynamoDBPersistenceLayer } = await import("@aws-lambda-powertools/idempotency/dynamodb");
  const { CreateTableCommand, DynamoDBClient, ResourceInUseException } = await import("@aws-sdk/client-dynamodb");
  const client = new DynamoDBClient({ ...clientConfig, endpoint: url });
  const tableName = `${tablePrefix}powertools`;
  const create = new CreateTableCommand({
    TableName: tableName,
    BillingMode: "PAY_PER_REQUEST",
    AttributeDefinitions: [{ AttributeName: "id", AttributeType: "S" }],
    KeySchema: [{ AttributeName: "id", KeyType: "HASH" }],
  });
  await client.send(create).catch((error) => {
    if (!(error instanceof ResourceInUseException)) throw error;
  });
  const persistenceStore = new DynamoDBPersistenceLayer({ tableName, awsSdkV3Client: client });
  return { persistenceStore, disconnect: () => client.destroy() };
}
