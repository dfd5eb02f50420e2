import { DBOS, DrizzleDataSource } from "@onceward-dev/bench-dbos-4";
import { workflowGuard } from "./dbos-workflows.ts";
import type { GuardSpec } from "./open-guard.ts";
import { insertRefund, refundsPool } from "./refund-table.ts";
import type { Effect, Guard, Refund } from "./workload.ts";

/** A call is a transaction of DBOS's Drizzle data source. */
export async function open({ address }: GuardSpec, effect: Effect): Promise<Guard> {
  const pool = await refundsPool(address);
  const source = new DrizzleDataSource<Parameters<typeof insertRefund>[0]>("refunds", pool);
  const call = source.registerTransaction((refund: Refund) => insertRefund(source.client, refund, effect), {
    name: "refund",
  });
  const guard = workflowGuard(DBOS, address, call);
  return { ...guard, close: () => guard.close().then(() => pool.end()) };
}
