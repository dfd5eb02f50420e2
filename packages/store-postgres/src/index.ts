export type { SchemaOptions } from "./options.ts";
export { type PostgresStoreOptions, postgresStore } from "./postgres-store.ts";
export { type SchemaSqlOptions, schemaSql } from "./schema/schema-sql.ts";
export { guardSettings } from "./transactional/guard-settings.ts";
export { pruneProofs } from "./transactional/prune-proofs.ts";
export {
  type TransactionalTool,
  type TransactionalToolDefinition,
  transactionalTool,
} from "./transactional/transactional-tool.ts";
