import { createRequire } from "node:module";

type Driver = new (
  path: string,
) => {
  exec(sql: string): void;
  prepare(sql: string): { run(text: string): void; get(): Record<string, number> };
  close(): void;
};

/** Opens a file with the driver that Onceward's store would choose. */
export function openSqlite(path: string) {
  const builtIn = process.getBuiltinModule("node:sqlite") as { DatabaseSync: Driver } | undefined;
  const Database: Driver = builtIn?.DatabaseSync ?? createRequire(import.meta.url)("better-sqlite3");
  return new Database(path);
}
