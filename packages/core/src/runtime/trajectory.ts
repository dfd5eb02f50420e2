import { OncewardError } from "../errors/onceward-error.ts";
import { runStream } from "../format/stream-name.ts";
import type { Engine } from "./engine.ts";
import { ANYTHING, type Checks, checkId, checkOptions } from "./option-checks.ts";
import { Run } from "./run.ts";
import { engineOf, type Runtime } from "./runtime.ts";

/** Whose run it is, and who acts in it. */
export interface TrajectoryOptions {
  /** Scopes runs, business keys and gate resources. Default "default". */
  tenant?: string;
  /** Who makes the calls, for policy and the record. The host vouches for it. */
  principal?: string;
}

/** A handle on one run's log. Any number of them, in any process, may name the same run. */
export interface Trajectory {
  readonly runtime: Runtime;
  readonly runId: string;
  readonly tenant: string;
  readonly principal: string | undefined;
}

const CHECKS: Checks<TrajectoryOptions> = { tenant: ANYTHING, principal: ANYTHING };

/**
 * Names a run, new or old. Does no I/O. A restarted job must use the same `runId` to be protected from itself.
 *
 * @example
 * const run = openTrajectory(runtime, `ticket-${ticket.id}`, { principal: user.id });
 */
export function openTrajectory(runtime: Runtime, runId: string, options: TrajectoryOptions = {}): Trajectory {
  const { limits } = engineOf(runtime);
  checkOptions("openTrajectory", options, CHECKS, "invalid-request");
  const { tenant = "default", principal } = options;
  checkId("run id", runId, limits);
  checkId("tenant", tenant, limits);
  if (principal !== undefined) checkId("principal", principal, limits);
  // Refuses a name that no store would take.
  runStream(tenant, runId);
  return Object.freeze({ runtime, runId, tenant, principal });
}

export function engineBehind(trajectory: Trajectory): Engine {
  if (typeof trajectory?.runId === "string") return engineOf(trajectory.runtime);
  throw new OncewardError("invalid-request", "This is not a trajectory. Pass what openTrajectory returned.");
}

export function runOf(trajectory: Trajectory): Run {
  return new Run(engineBehind(trajectory), trajectory.tenant, trajectory.runId);
}
