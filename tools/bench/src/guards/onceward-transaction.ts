import { postgresStore, transactionalTool } from "@onceward/store-postgres";
import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { guardWith } from "./onceward.ts";
import type { GuardSpec } from "./open-guard.ts";
import { insertRefund, refundsPool } from "./refund-table.ts";
import type { Effect, Guard, Refund } from "./workload.ts";

/** A call is a transactional tool, with the journal on the same server. */
export async function open({ address }: GuardSpec, effect: Effect): Promise<Guard> {
  const toolPool = await refundsPool(address);
  const journalPool = new pg.Pool({ connectionString: toolPool.options.connectionString });
  const tool = transactionalTool<Refund, unknown>(toolPool, {
    name: "refund",
    execute: (client, refund) => insertRefund(drizzle({ client }), refund, effect),
  });
  const guard = guardWith(postgresStore({ pool: journalPool }), tool);
  return {
    ...guard,
    async close() {
      await guard.close();
      await Promise.all([toolPool.end(), journalPool.end()]);
    },
  };
}
