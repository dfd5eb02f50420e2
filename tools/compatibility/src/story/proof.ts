import assert from "node:assert/strict";
import { callTool, type Store } from "@onceward/core";
import { transactionalTool } from "@onceward/store-postgres";
import type { Pool } from "pg";
import { agency, type Booking } from "./agency.ts";

export const POINTS: Booking = { item: "points", cents: 1_000 };

export const credit = (pool: Pool) =>
  transactionalTool(pool, { name: "credit", execute: (_client, { cents }: Booking) => ({ credited: cents }) });

/** Leaves a row in PostgreSQL's table of proofs, for the call "points" of the run "proven". */
export async function writeProof(store: Store, pool: Pool): Promise<void> {
  const { status } = await callTool(agency(store).run("proven"), credit(pool), POINTS, { toolCallId: "points" });
  assert.equal(status, "succeeded");
}
