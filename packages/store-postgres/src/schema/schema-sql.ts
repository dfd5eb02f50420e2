import { checkedSchema, invalidOption, refuseUnknown } from "../options.ts";
import { identifier } from "../sql-text.ts";
import { journalSql } from "./journal-sql.ts";
import { leaseSql } from "./lease-sql.ts";
import { proofSql } from "./proof-sql.ts";

export const LAYOUT_VERSION = 1;
export const DATA_TABLES = ["records", "open_streams", "leases", "proofs"];
const FUNCTIONS = ["append", "append_batch", "read", "prune", "lease", "prove", "fence", "refuse_commit"];

/** What {@link schemaSql} takes. */
export interface SchemaSqlOptions {
  /** Default "onceward". */
  schema?: string;
  /** A role that is given what the store and transactional tools need, and no right to change the schema. */
  grantTo?: string;
}

/**
 * The SQL that makes Onceward's tables and functions, for your own migrations. Run it once, as the schema's owner.
 *
 * @example
 * await writeFile("migrations/0042_onceward.sql", schemaSql({ grantTo: "shop_app" }));
 */
export function schemaSql(options: SchemaSqlOptions = {}): string {
  const { schema: name, grantTo, ...rest } = options;
  refuseUnknown("schemaSql", rest);
  if (grantTo !== undefined && (typeof grantTo !== "string" || grantTo === "")) {
    throw invalidOption("schemaSql", "grantTo must name a role.");
  }
  const schema = identifier(checkedSchema("schemaSql", name));
  const grants = grantTo === undefined ? "" : grantSql(schema, identifier(grantTo));
  return `CREATE SCHEMA IF NOT EXISTS ${schema};\n${contentSql(schema)}${grants}`;
}

/** All that the schema holds. `layout` comes last, so that its presence vouches for the rest. */
export function contentSql(schema: string): string {
  const layout = `\nCREATE TABLE ${schema}.layout AS SELECT ${LAYOUT_VERSION} AS version;\n`;
  return journalSql(schema) + leaseSql(schema) + proofSql(schema) + layout;
}

function grantSql(schema: string, role: string): string {
  const within = (names: string[]) => names.map((name) => `${schema}.${name}`).join(", ");
  return `
GRANT USAGE ON SCHEMA ${schema} TO ${role};
GRANT SELECT ON ${schema}.layout TO ${role};
GRANT SELECT, INSERT, UPDATE, DELETE ON ${within(DATA_TABLES)} TO ${role};
GRANT EXECUTE ON FUNCTION ${within(FUNCTIONS)} TO ${role};
`;
}
