export { createTable } from "./create-table.ts";
export { dynamoStore } from "./dynamo-store.ts";
export type { DynamoStoreOptions } from "./table.ts";
