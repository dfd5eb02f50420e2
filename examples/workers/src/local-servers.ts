import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Service, spawnPostgres, spawnRedis, startDynamo, startOpa } from "@onceward-dev/services";
import type { StoreName } from "./open-store.ts";

/** What was started on loopback, and the environment that points a worker at it. */
interface Backend {
  server?: Service;
  env: NodeJS.ProcessEnv;
}

export const BACKENDS: Record<StoreName, (folder: string) => Promise<Backend>> = {
  sqlite: async (folder) => ({ env: { SQLITE_PATH: join(folder, "agent.db") } }),

  async postgres() {
    const server = await spawnPostgres();
    return { server, env: { DATABASE_URL: server.url } };
  },

  async redis() {
    const server = await spawnRedis({ args: ["--appendonly", "yes", "--appendfsync", "always"] });
    return { server, env: { REDIS_URL: server.url } };
  },

  async dynamodb() {
    const server = await startDynamo();
    const { endpoint, region, defaultsMode, credentials } = server.clientConfig;
    const env = {
      DYNAMODB_TABLE: `workers-${randomUUID()}`,
      AWS_ENDPOINT_URL_DYNAMODB: endpoint,
      AWS_REGION: region,
      AWS_DEFAULTS_MODE: defaultsMode,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_EC2_METADATA_DISABLED: "true",
    };
    return { server, env };
  },
};

/** An OPA with the example policy of @onceward/policy-opa. */
export async function startPolicyServer(): Promise<Service> {
  const rego = new URL("example/refunds.rego", import.meta.resolve("@onceward/policy-opa/package.json"));
  return startOpa({ policies: { refunds: await readFile(rego, "utf8") } });
}
