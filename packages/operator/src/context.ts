import {
  type Inspection,
  inspect,
  OncewardError,
  openTrajectory,
  type RunRef,
  type Runtime,
  type Trajectory,
} from "@onceward/core";

/** The runs that an operator works on. */
export interface OperatorContext {
  runtime: Runtime;
  /** Whose runs are listed. Undefined for every tenant's. */
  tenant: string | undefined;
}

export function trajectoryOf({ runtime }: OperatorContext, { tenant, runId }: RunRef): Trajectory {
  return openTrajectory(runtime, runId, { tenant });
}

export function noSuchRun({ tenant, runId }: RunRef): OncewardError {
  const name = `The tenant ${JSON.stringify(tenant)} has no run ${JSON.stringify(runId)}`;
  return new OncewardError("unknown-call", `${name}. Check the run id, the tenant and the store.`);
}

/** To core, a run that was never written is an empty one. To an operator it is a typing mistake. */
export async function inspectExisting(run: Trajectory): Promise<Inspection> {
  const inspection = await inspect(run);
  if (inspection.head === null) throw noSuchRun(run);
  return inspection;
}
