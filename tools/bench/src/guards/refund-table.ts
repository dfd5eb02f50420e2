import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import { integer, pgTable, text } from "drizzle-orm/pg-core";
import pg from "pg";
import type { Address } from "../backends.ts";
import type { Effect, Refund } from "./workload.ts";

const refunds = pgTable("refunds", { orderId: text("order_id").primaryKey(), cents: integer().notNull() });

/** A pool on which the table exists, with a connection for each of 64 agents. */
export async function refundsPool(address: Address): Promise<pg.Pool> {
  if (address.kind !== "postgres") throw new Error(`There are no transactions on ${address.kind}.`);
  const pool = new pg.Pool({ connectionString: address.url, max: 64 });
  await pool.query("CREATE TABLE IF NOT EXISTS refunds (order_id text PRIMARY KEY, cents integer NOT NULL)");
  return pool;
}

/** The body of both sides' transactions: one insert through Drizzle, and then the effect. */
export async function insertRefund(db: Pick<NodePgDatabase, "insert">, refund: Refund, effect: Effect) {
  await db.insert(refunds).values({ orderId: refund.orderId, cents: refund.cents });
  return effect(refund);
}
