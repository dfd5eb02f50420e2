import { DBOS } from "@dbos-inc/dbos-sdk";
import type { GuardSpec } from "./open-guard.ts";
import type { Call, Effect, Guard } from "./workload.ts";

/** A run is a DBOS workflow, and a call is one of its steps. */
export async function open({ address }: GuardSpec, effect: Effect): Promise<Guard> {
  if (address.kind !== "postgres") throw new Error(`DBOS has no store on ${address.kind}.`);
  const step: Call = (refund) => DBOS.runStep(() => effect(refund), { name: "refund" });
  // A workflow's arguments are stored, so it looks its work up by its id.
  const works = new Map<string, (call: Call) => Promise<void>>();
  const workflow = DBOS.registerWorkflow(async (runId: string) => works.get(runId)?.(step), { name: "agent" });
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl: address.url,
    // A connection for each of 64 workflows, so that all their commits can share a sync.
    systemDatabasePoolSize: 66,
    runAdminServer: false,
    logLevel: "error",
  });

  let launched: Promise<void> | undefined;
  return {
    async run(runId, work) {
      works.set(runId, work);
      // Launching recovers a crashed workflow, so it waits until that has its work.
      launched ??= DBOS.launch();
      await launched;
      await DBOS.withNextWorkflowID(runId, () => workflow(runId));
      works.delete(runId);
    },
    close: () => DBOS.shutdown(),
  };
}
