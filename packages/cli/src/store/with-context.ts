import { type ApprovalAuthenticationPort, createRuntime, type Store, type Trajectory } from "@onceward/core";
import { type OperatorContext, trajectoryOf } from "@onceward-dev/operator";
import { openStore } from "./open-store.ts";
import type { StoreOptions } from "./store-options.ts";

export type ContextOptions = StoreOptions & { allTenants?: boolean };

/** Workers may have raised the limit on ids, and an operator must still be able to name what they wrote. */
export const OPERATOR_LIMITS = { idBytes: 65_536 };

/** Its runtime has no policy and no tools, so it can start nothing. */
export function contextFor(
  store: Store,
  options: ContextOptions,
  authenticator?: ApprovalAuthenticationPort,
): OperatorContext {
  return {
    runtime: createRuntime({ store, authenticator, limits: OPERATOR_LIMITS, notices: "if-watched" }),
    tenant: options.allTenants ? undefined : options.tenant,
  };
}

/** Opens the store for the length of `work`. */
export async function withContext<Result>(
  options: ContextOptions,
  work: (context: OperatorContext) => Promise<Result>,
  authenticator?: ApprovalAuthenticationPort,
): Promise<Result> {
  const store = await openStore(options);
  try {
    return await work(contextFor(store, options, authenticator));
  } finally {
    await store.close();
  }
}

/** Opens the store for the length of `work` on one run. */
export function inRun<Result>(
  options: StoreOptions,
  runId: string,
  work: (run: Trajectory) => Promise<Result>,
  authenticator?: ApprovalAuthenticationPort,
): Promise<Result> {
  return withContext(
    options,
    (context) => work(trajectoryOf(context, { tenant: options.tenant, runId })),
    authenticator,
  );
}
