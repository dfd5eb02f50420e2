export type { SchemaOptions } from "./options.ts";
export { type PostgresStoreOptions, postgresStore } from "./postgres-store.ts";
export { type SchemaSqlOptions, schemaSql } from "./schema/schema-sql.ts";
