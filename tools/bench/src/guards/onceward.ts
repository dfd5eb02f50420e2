import {
  allowAll,
  callTool,
  createRuntime,
  defineTool,
  openTrajectory,
  policy,
  type RuntimeOptions,
  type Store,
  type Tool,
} from "@onceward/core";
import type { Address } from "../backends.ts";
import type { GuardSpec } from "./open-guard.ts";
import type { Effect, Guard, Refund } from "./workload.ts";

const byOrder = ({ orderId }: Refund) => orderId;

const TOOL_OPTIONS = {
  plain: {},
  keyed: { key: byOrder },
  gated: { concurrency: { resource: byOrder, mode: "exclusive" as const } },
  budgeted: {},
};

/** Every call counts once against the same budget, which never runs out. */
export const budgetPolicy = (name: string, windowMs: number) =>
  policy("budget", "1.0.0", () => ({ decision: "allow", budgets: [{ name, amount: 1, limit: 1e9, windowMs }] }));

type Settings = Omit<RuntimeOptions, "store">;

export async function open(spec: GuardSpec, effect: Effect): Promise<Guard> {
  const { store, drain, disconnect } = await connect(spec.address);
  return {
    ...guardOn(store, effect, { tool: spec.tool, leaseMs: spec.leaseMs }),
    drain,
    close: () => store.close().then(disconnect),
  };
}

/** A runtime with its defaults, calling one non-idempotent write. */
export function guardOn(
  store: Store,
  effect: Effect,
  { tool: kind = "plain", ...settings }: Pick<GuardSpec, "tool"> & Settings = {},
): Guard {
  const tool = defineTool<Refund, unknown>({
    name: "refund",
    effect: "NON_IDEMPOTENT_WRITE",
    execute: effect,
    ...TOOL_OPTIONS[kind],
  });
  return guardWith(
    store,
    tool,
    kind === "budgeted" ? { policy: budgetPolicy("refunds", 86_400_000), ...settings } : settings,
  );
}

export function guardWith(store: Store, tool: Tool<Refund>, settings?: Settings): Guard {
  const runtime = createRuntime({ store, policy: allowAll, ...settings });
  return {
    run(runId, work) {
      const trajectory = openTrajectory(runtime, runId);
      return work(async (refund) => {
        const { status } = await callTool(trajectory, tool, refund);
        if (status !== "succeeded") throw new Error(`The outcome was \`${status}\``);
      });
    },
    close: () => store.close(),
  };
}

export async function connect(
  address: Address,
): Promise<{ store: Store; drain?(): Promise<void>; disconnect?(): void }> {
  switch (address.kind) {
    case "sqlite": {
      const { sqliteStore } = await import("@onceward/store-sqlite");
      return { store: sqliteStore({ path: address.path }) };
    }
    case "postgres": {
      const [{ postgresStore }, { Pool }] = await Promise.all([import("@onceward/store-postgres"), import("pg")]);
      const pool = new Pool({ connectionString: address.url });
      return { store: postgresStore({ pool }), disconnect: () => pool.end() };
    }
    case "redis": {
      const [{ redisStore }, { Redis }] = await Promise.all([import("@onceward/store-redis"), import("ioredis")]);
      const client = new Redis(address.url);
      return { store: redisStore({ client }), disconnect: () => client.disconnect() };
    }
    case "dynamodb": {
      const { createTable, dynamoStore } = await import("@onceward/store-dynamodb");
      const { DynamoDBClient } = await import("@aws-sdk/client-dynamodb");
      const client = new DynamoDBClient({ ...address.clientConfig, endpoint: address.url });
      const options = { client, table: `${address.tablePrefix}onceward` };
      await createTable(options);
      const store = dynamoStore(options);
      // Closing this store only clears the index marks that are waiting.
      return { store, drain: () => store.close(), disconnect: () => client.destroy() };
    }
  }
}
