import { inspect, openTrajectory, type Runtime } from "@onceward/core";
import type { Pool } from "pg";
import { openDatabase } from "../database.ts";
import { checkedSchema, checkPool, refuseUnknown } from "../options.ts";
import { dropProofs, runsWithProofs } from "./proofs.ts";

/**
 * Drops the proofs of the runs that the runtime's journal has pruned, and counts the runs. It is safe to repeat.
 * A `postgresStore` in the same schema does this by itself as it prunes.
 *
 * @example
 * await pruneRuns(runtime, { olderThanMs: 90 * 86_400_000 });
 * await pruneProofs(pool, runtime);
 */
export async function pruneProofs(
  pool: Pool,
  runtime: Runtime,
  options: { schema?: string } = {},
): Promise<{ examined: number; pruned: number }> {
  const { schema, ...rest } = options;
  checkPool("pruneProofs", pool);
  refuseUnknown("pruneProofs", rest);
  const database = openDatabase(pool, { schema: checkedSchema("pruneProofs", schema), create: false });

  const counts = { examined: 0, pruned: 0 };
  for await (const run of runsWithProofs(database)) {
    counts.examined++;
    const { pruned } = await inspect(openTrajectory(runtime, run.runId, { tenant: run.tenant }));
    if (!pruned) continue;
    await dropProofs(database, run);
    counts.pruned++;
  }
  return counts;
}
