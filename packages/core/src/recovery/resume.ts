import { pause } from "../execution/pause.ts";
import type { Tool } from "../execution/tool.ts";
import { DEFAULT_WAIT_MS } from "../execution/visit.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import { type Checks, checkOptions } from "../runtime/option-checks.ts";
import type { Run } from "../runtime/run.ts";
import type { RunDraft } from "../runtime/run-draft.ts";
import type { Attempt } from "../trajectory/call.ts";
import { livenessOf } from "../trajectory/liveness.ts";
import { type Inspection, inspectionOf } from "./inspect.ts";
import { type Mending, mendRun, TOOLS, toolsByName } from "./mend-run.ts";

/** The options of {@link resume}. */
export interface ResumeOptions {
  /** The tools whose calls may be reconciled and started. */
  tools?: readonly Tool[];
}

/** What {@link resume} did, and where the run then stood. */
export interface Resumption extends Inspection, Mending {}

const CHECKS: Checks<ResumeOptions> = { tools: TOOLS };

/**
 * Picks a run up after a restart. Waits until each lease of another runtime has lapsed or been renewed. Then, for the
 * tools given, it reconciles unknown attempts and starts the calls that are approved or cleared.
 */
export async function resume(trajectory: Trajectory, options: ResumeOptions = {}): Promise<Resumption> {
  const run = runOf(trajectory);
  checkOptions("resume", options, CHECKS, "invalid-request");
  const tools = toolsByName(options.tools);
  await outwaitLeases(run);
  const mending = await mendRun(run, tools, DEFAULT_WAIT_MS);
  return { ...(await run.transact(({ state, head, view }) => inspectionOf(state, head, view))), ...mending };
}

async function outwaitLeases(run: Run): Promise<void> {
  const pending = ({ state, view }: RunDraft) =>
    state.active.flatMap((call) => call.attempts).filter((attempt) => livenessOf(attempt, view) === "pending");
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
