// The public API of @onceward/store-dynamodb. Written by `npm run api`.

import { DiagnosableStore } from '@onceward/core/adapter';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';

export function createTable(options: DynamoStoreOptions): Promise<void>;

export function dynamoStore(options: DynamoStoreOptions): DiagnosableStore;

export interface DynamoStoreOptions {
    client: Pick<DynamoDBClient, "send">;
    table: string;
}
