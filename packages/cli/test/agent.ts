// A worker in a process of its own. It asks for one refund, and prints the outcome.
import { appendFileSync, readFileSync } from "node:fs";
import {
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  encryptedStore,
  openTrajectory,
  policy,
} from "@onceward/core";

const { backend, keys, ledger, publicKey, toolCallId, cents, crashes } = JSON.parse(process.argv[2]);

async function connect() {
  if (backend.path) return (await import("@onceward/store-sqlite")).sqliteStore(backend);
  if (backend.schema) {
    const [{ postgresStore }, { Pool }] = await Promise.all([import("@onceward/store-postgres"), import("pg")]);
    return postgresStore({ pool: new Pool({ connectionString: backend.url }), schema: backend.schema });
  }
  if (backend.table) {
    const [{ dynamoStore }, sdk] = await Promise.all([
      import("@onceward/store-dynamodb"),
      import("@aws-sdk/client-dynamodb"),
    ]);
    return dynamoStore({ client: new sdk.DynamoDBClient(backend.clientConfig), table: backend.table });
  }
  const [{ redisStore }, { Redis }] = await Promise.all([import("@onceward/store-redis"), import("ioredis")]);
  return redisStore({ client: new Redis(backend.url), prefix: backend.prefix, onWarning() {} });
}

const store = await connect();
const runtime = createRuntime({
  store: keys ? encryptedStore(store, keys) : store,
  policy: policy("shop.refunds", "1.0.0", ({ args }) => (args.cents > 10_000 ? "require-approval" : "allow")),
  authenticator: ed25519Authenticator({ "finance-lead": readFileSync(publicKey, "utf8") }),
  leaseMs: crashes ? 3_000 : undefined,
  settleMs: 3_600_000,
});
const refund = defineTool({
  name: "refund",
  effect: "NON_IDEMPOTENT_WRITE",
  execute(args) {
    appendFileSync(ledger, `${args.cents}\n`);
    if (crashes) process.kill(process.pid, "SIGKILL");
    return { refundId: `re_${args.cents}` };
  },
});
const run = openTrajectory(runtime, "ticket-42", { tenant: "acme", principal: "support-agent" });
const outcome = await callTool(run, refund, { cents }, { toolCallId });
await store.close();
process.stdout.write(JSON.stringify(outcome), () => process.exit());
