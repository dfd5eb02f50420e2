import { fileURLToPath } from "node:url";
import { dynamoBackend } from "./backends/dynamodb.ts";
import { postgresBackend } from "./backends/postgres.ts";
import { redisBackend } from "./backends/redis.ts";
import { sqliteBackend } from "./backends/sqlite.ts";

/** Has a folder for each fixture: `summary.json`, a file for each store that it names, and with SQLite exports. */
export const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));

export const BACKENDS = [
  { name: "sqlite", file: "sqlite.db.gz", start: sqliteBackend, needs: [] },
  { name: "postgres", file: "postgres.json.gz", start: postgresBackend, needs: ["postgres"] },
  { name: "redis", file: "redis.json.gz", start: redisBackend, needs: ["redis-server"] },
  { name: "dynamodb", file: "dynamodb.json.gz", start: dynamoBackend, needs: ["dynamodb-service"] },
] as const;
