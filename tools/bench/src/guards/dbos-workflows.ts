import type { Address } from "../backends.ts";
import type { Call, Guard } from "./workload.ts";

/** What the two releases of DBOS's SDK share. */
interface Sdk {
  registerWorkflow(work: (runId: string) => Promise<void>, config: { name: string }): (runId: string) => Promise<void>;
  setConfig(config: object): void;
  launch(): Promise<void>;
  withNextWorkflowID(id: string, start: () => Promise<void>): Promise<void>;
  shutdown(): Promise<void>;
}

/** A run is a DBOS workflow. */
export function workflowGuard(DBOS: Sdk, address: Address, call: Call): Guard {
  if (address.kind !== "postgres") throw new Error(`DBOS has no store on ${address.kind}.`);
  // A workflow's arguments are stored, so it looks its work up by its id.
  const works = new Map<string, (call: Call) => Promise<void>>();
  const workflow = DBOS.registerWorkflow(async (runId: string) => works.get(runId)?.(call), { name: "agent" });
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
