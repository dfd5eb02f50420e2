import { fileURLToPath } from "node:url";
import { dynamoBackend } from "./backends/dynamodb.ts";
import { redisBackend } from "./backends/redis.ts";
import { sqliteBackend } from "./backends/sqlite.ts";

/** Has a folder for each fixture: a file for each of `BACKENDS`, `export.jsonl` and `summary.json`. */
export const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));

export const BACKENDS = [
  { name: "sqlite", file: "sqlite.db.gz", start: sqliteBackend, needs: [] },
  { name: "redis", file: "redis.json.gz", start: redisBackend, needs: ["redis-server"] },
  { name: "dynamodb", file: "dynamodb.json.gz", start: dynamoBackend, needs: ["dynamodb-service"] },
] as const;
