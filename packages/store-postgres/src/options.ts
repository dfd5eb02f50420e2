import { OncewardError } from "@onceward/core";
import type { Pool } from "pg";

/** Where Onceward's tables are. */
export interface SchemaOptions {
  /** The schema that holds the tables, up to 63 letters, digits, `_` and `-`. Default "onceward". */
  schema?: string;
  /** Whether to make the schema and its tables when they are missing. With `false` that is an error. Default `true`. */
  create?: boolean;
}

export function invalidOption(owner: string, problem: string): OncewardError {
  return new OncewardError("invalid-config", `${owner}: ${problem}`);
}

export function checkPool(owner: string, pool: Pool): void {
  // A `pg.Client` has `connect` too, but is one connection that cannot be replaced.
  if (typeof pool?.connect !== "function" || typeof pool.totalCount !== "number") {
    throw invalidOption(owner, "pass a pool, as in new pg.Pool({ connectionString }).");
  }
}

export function checkedSchema(owner: string, schema: unknown = "onceward"): string {
  if (typeof schema === "string" && /^(?!pg_)[\w-]{1,63}$/.test(schema)) return schema;
  throw invalidOption(owner, 'name the schema with 1 to 63 letters, digits, "_" or "-", not starting with "pg_".');
}

export function checkedSchemaOptions(owner: string, { schema, create = true }: SchemaOptions): Required<SchemaOptions> {
  if (typeof create !== "boolean") throw invalidOption(owner, "create must be true or false.");
  return { schema: checkedSchema(owner, schema), create };
}

/** A misspelt `schema` would start an empty journal elsewhere. */
export function refuseUnknown(owner: string, rest: object): void {
  const [misspelt] = Object.keys(rest);
  if (misspelt !== undefined) throw invalidOption(owner, `\`${misspelt}\` is not an option. Check its spelling.`);
}
