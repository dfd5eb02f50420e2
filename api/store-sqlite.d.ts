// The public API of @onceward/store-sqlite. Written by `npm run api`.

import { DiagnosableStore } from '@onceward/core/adapter';

export function sqliteStore(options: SqliteStoreOptions): DiagnosableStore;

export interface SqliteStoreOptions {
    create?: boolean;
    path: string;
}
