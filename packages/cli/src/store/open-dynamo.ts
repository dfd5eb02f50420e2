import type { DiagnosableStore } from "@onceward/core/adapter";
import { loadAdapter } from "./load-adapter.ts";
import { badUrl, parseStoreUrl } from "./store-url.ts";

/** Credentials and the endpoint come from the AWS SDK's own settings. */
export async function openDynamo(address: string): Promise<DiagnosableStore> {
  const url = parseStoreUrl(address, ["region"]);
  if (url.username || url.password || url.port || url.pathname.length > 1) {
    throw badUrl("must be dynamodb://<table>. Set credentials and AWS_ENDPOINT_URL in the environment");
  }
  const [{ dynamoStore }, { DynamoDBClient }] = await loadAdapter(
    "@onceward/store-dynamodb @aws-sdk/client-dynamodb",
    () => Promise.all([import("@onceward/store-dynamodb"), import("@aws-sdk/client-dynamodb")]),
  );
  const client = new DynamoDBClient({ region: url.searchParams.get("region") || undefined });
  const store = dynamoStore({ client, table: url.hostname });
  return { ...store, close: () => store.close().finally(() => client.destroy()) };
}
