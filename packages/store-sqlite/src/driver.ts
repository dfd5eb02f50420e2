import { createRequire } from "node:module";
import { OncewardError } from "@onceward/core";

type Parameter = string | number;

/** The part of a prepared statement that node:sqlite and better-sqlite3 have in common. */
export interface Statement<Row> {
  run(...parameters: Parameter[]): { changes: number };
  get(...parameters: Parameter[]): Row | undefined;
  all(...parameters: Parameter[]): Row[];
}

/** The part of a connection that node:sqlite and better-sqlite3 have in common. */
export interface Database {
  exec(sql: string): void;
  prepare<Row = never>(sql: string): Statement<Row>;
  close(): void;
}

type Driver = new (path: string, options?: { readOnly: true } | { readonly: true }) => Database;

const builtInDriver = () =>
  (process.getBuiltinModule("node:sqlite") as { DatabaseSync: Driver } | undefined)?.DatabaseSync;

/** node:sqlite where this Node has it, else better-sqlite3. */
export function loadDriver(): Driver {
  const builtIn = builtInDriver();
  if (builtIn) return builtIn;
  try {
    // A bundler that writes CommonJS leaves `import.meta` empty.
    const driver: Driver = createRequire(import.meta.url ?? __filename)("better-sqlite3");
    // Its native part loads with the first connection, and only on the Node major that built it.
    new driver(":memory:").close();
    return driver;
  } catch (cause) {
    throw new OncewardError(
      "store-misconfigured",
      `Node ${process.versions.node} has no node:sqlite, and better-sqlite3 did not load. ` +
        "Use Node 22.13 or later, or install or rebuild better-sqlite3@12 with this Node. " +
        "A bundle needs it in a node_modules folder beside or above it.",
      { cause },
    );
  }
}

/** Each driver spells the option its own way, and better-sqlite3 refuses the other's. */
export function openReadOnly(path: string): Database {
  return new (loadDriver())(path, builtInDriver() ? { readOnly: true } : { readonly: true });
}

/** Decodes a column selected as `CAST(... AS BLOB)`. Selected as text, node:sqlite would cut it at the first NUL. */
export function textOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();
}
