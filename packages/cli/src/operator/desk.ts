import {
  type ApprovalAuthenticationPort,
  createRuntime,
  type Inspection,
  inspect,
  OncewardError,
  openTrajectory,
  type RunRef,
  type Runtime,
  type Store,
  type Trajectory,
} from "@onceward/core";
import { openStore } from "../store/open-store.ts";
import type { StoreOptions } from "../store/store-options.ts";

/** What an operator works at: a runtime with no policy and no tools, so it can start nothing. */
export interface Desk {
  runtime: Runtime;
  /** Whose runs are listed. Undefined for every tenant's. */
  tenant: string | undefined;
}

export type DeskOptions = StoreOptions & { allTenants?: boolean };

/** Workers may have raised the limit on ids, and an operator must still be able to name what they wrote. */
const LIMITS = { idBytes: 65_536 };

export function deskAt(store: Store, options: DeskOptions, authenticator?: ApprovalAuthenticationPort): Desk {
  return {
    runtime: createRuntime({ store, authenticator, limits: LIMITS }),
    tenant: options.allTenants ? undefined : options.tenant,
  };
}

/** Opens the store for the length of `work`. */
export async function atDesk<Result>(
  options: DeskOptions,
  work: (desk: Desk) => Promise<Result>,
  authenticator?: ApprovalAuthenticationPort,
): Promise<Result> {
  const store = await openStore(options);
  try {
    return await work(deskAt(store, options, authenticator));
  } finally {
    await store.close();
  }
}

export function trajectoryOf({ runtime }: Desk, { tenant, runId }: RunRef): Trajectory {
  return openTrajectory(runtime, runId, { tenant });
}

/** Opens the store for the length of `work` on one run. */
export function inRun<Result>(
  options: StoreOptions,
  runId: string,
  work: (run: Trajectory) => Promise<Result>,
  authenticator?: ApprovalAuthenticationPort,
): Promise<Result> {
  return atDesk(options, (desk) => work(trajectoryOf(desk, { tenant: options.tenant, runId })), authenticator);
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
