import { DBOS } from "@dbos-inc/dbos-sdk";
import { workflowGuard } from "./dbos-workflows.ts";
import type { GuardSpec } from "./open-guard.ts";
import type { Effect, Guard } from "./workload.ts";

/** A call is a step of a DBOS workflow. */
export async function open({ address }: GuardSpec, effect: Effect): Promise<Guard> {
  return workflowGuard(DBOS, address, (refund) => DBOS.runStep(() => effect(refund), { name: "refund" }));
}
