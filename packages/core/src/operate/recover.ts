import { DEFAULT_WAIT_MS } from "../call/loop.ts";
import { pause } from "../call/steps/wait.ts";
import type { AttemptRef, RunRef } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import { type Inspection, inspectionOf } from "../query/inspect.ts";
import { eachRun, type RunFailure } from "../query/list-runs.ts";
import { type Checks, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import { Run, type RunDraft } from "../runtime/run.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import type { Attempt } from "../state/call.ts";
import { livenessOf } from "../state/liveness.ts";
import { valuesOf } from "../state/persistent-map.ts";
import { type RunStatus, runStatusOf } from "../state/receipt.ts";
import { moveRunOn, type RunRecovery, TOOLS, toolsByName } from "./recover-run.ts";

/** The options of {@link resume}. */
export interface ResumeOptions {
  /** The tools whose calls may be reconciled and started. */
  tools?: readonly Tool[];
}

/** What {@link resume} did, and where the run then stood. */
export interface Resumption extends Inspection, RunRecovery {}

const RESUME_CHECKS: Checks<ResumeOptions> = { tools: TOOLS };

/**
 * Picks a run up after a restart. Waits until each lease of another runtime has lapsed or been renewed. Then, for the
 * tools given, it reconciles unknown attempts and starts the calls that are approved or cleared.
 *
 * @example
 * const { status, unresolved } = await resume(run, { tools: [refund] });
 */
export async function resume(trajectory: Trajectory, options: ResumeOptions = {}): Promise<Resumption> {
  const run = runOf(trajectory);
  checkOptions("resume", options, RESUME_CHECKS, "invalid-request");
  const tools = toolsByName(options.tools);
  await outwaitLeases(run);
  const recovered = await moveRunOn(run, tools, DEFAULT_WAIT_MS);
  return { ...(await run.transact(({ state, head, view }) => inspectionOf(state, head, view))), ...recovered };
}

async function outwaitLeases(run: Run): Promise<void> {
  const pending = ({ state, view }: RunDraft) =>
    valuesOf(state.active)
      .flatMap((call) => call.attempts)
      .filter((attempt) => livenessOf(attempt, view) === "pending");
  const leaseOf = ({ runtime, ticket, expiresAt }: Attempt) => `${runtime}/${ticket}/${expiresAt}`;

  let held = await run.transact(pending);
  const leases = new Set(held.map(leaseOf));
  // Bounded by the leases' lengths, since a worker whose clock is ahead can name any expiry.
  const until =
    run.now() + held.reduce((longest, { renewedAt, expiresAt }) => Math.max(longest, expiresAt - renewedAt), 0);
  for (
    let pauses = 0;
    held.some((attempt) => leases.has(leaseOf(attempt))) && run.now() < until && !run.engine.isDraining;
    pauses++
  ) {
    await pause(run, pauses, until);
    held = await run.transact(pending);
  }
}

/** The options of {@link recover}. */
export interface RecoverOptions {
  /** The tools whose calls may be reconciled and started. */
  tools: readonly Tool[];
  /** Default: every tenant. */
  tenant?: string;
}

/** What {@link recover} did. */
export interface Recovery {
  /** Each run that was open, and where it then stood. */
  runs: (RunRef & RunRecovery & { status: RunStatus; blockedBy: AttemptRef[] })[];
  /** The runs that could not be read or written. Alert on these. */
  failures: RunFailure[];
}

const RECOVER_CHECKS: Checks<RecoverOptions> = { tools: required(TOOLS), tenant: TEXT };

/**
 * Does what `resume` does for every open run, without waiting for live calls. Safe to run from several workers.
 *
 * @example
 * const { runs, failures } = await recover(runtime, { tools: [refund] });
 */
export async function recover(runtime: Runtime, options: RecoverOptions): Promise<Recovery> {
  const engine = engineOf(runtime);
  checkOptions("recover", options, RECOVER_CHECKS, "invalid-request");
  const tools = toolsByName(options.tools);
  const runs: Recovery["runs"] = [];
  const failures = await eachRun(runtime, { tenant: options.tenant, open: true }, async (ref) => {
    const run = new Run(engine, ref.tenant, ref.runId);
    const recovered = await moveRunOn(run, tools, 0);
    runs.push({ ...ref, ...runStatusOf(run.lastKnown, run.view()), ...recovered });
  });
  return { runs, failures };
}

/**
 * Does for one run what {@link recover} does for all.
 *
 * @example
 * const { outcomes, unresolved } = await recoverRun(run, { tools: [refund] });
 */
export async function recoverRun(trajectory: Trajectory, options: ResumeOptions = {}): Promise<RunRecovery> {
  const run = runOf(trajectory);
  checkOptions("recoverRun", options, RESUME_CHECKS, "invalid-request");
  return moveRunOn(run, toolsByName(options.tools), 0);
}
