import { recordResolution } from "../call/steps/reconcile.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import type { AttemptRef, Resolution } from "../ports/outcome.ts";
import {
  ANYTHING,
  type Checks,
  COUNT,
  checkId,
  checkOptions,
  milliseconds,
  oneOf,
  required,
  TEXT,
} from "../runtime/option-checks.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { isFarAhead } from "../state/liveness.ts";
import type { Receipt } from "../state/receipt.ts";

type Target = Pick<AttemptRef, "toolCallId" | "attempt"> & { runId?: string };

const TARGET_CHECKS: Checks<Target> = { toolCallId: required(TEXT), attempt: required(COUNT), runId: TEXT };
const CHECKS: Checks<Resolution> = {
  status: required(oneOf("applied", "not-applied", "abandoned")),
  actor: required(TEXT),
  result: ANYTHING,
  reason: TEXT,
  lookedUpAt: milliseconds(0, Infinity),
};

/**
 * Records what became of an attempt, such as one from `blockedBy`. Throws `stale-attempt` once a later attempt has
 * started, and `too-early` for a "not-applied" that was looked up while the request could still land. The same
 * answer again is harmless, and one with another result is `not-in-doubt`. "Applied" for an attempt whose retry has
 * succeeded is recorded, and the receipt says `appliedTwice`.
 *
 * @example
 * await resolveCall(run, outcome.blockedBy[0], { status: "applied", actor: "on-call", result: { id: "re_1" } });
 */
export async function resolveCall(
  trajectory: Trajectory,
  attempt: { toolCallId: string; attempt: number; runId?: string },
  resolution: Resolution,
): Promise<Receipt> {
  const run = runOf(trajectory);
  checkOptions("the attempt to resolve", attempt, TARGET_CHECKS, "invalid-request");
  checkOptions("resolveCall", resolution, CHECKS, "invalid-request");
  checkId("actor", resolution.actor, run.engine.limits);
  if (attempt.runId !== undefined && attempt.runId !== run.runId) {
    throw new OncewardError(
      "invalid-request",
      `This attempt is in the run ${JSON.stringify(attempt.runId)}. Open that one to resolve it.`,
    );
  }
  if (resolution.result !== undefined && resolution.status !== "applied") {
    throw new OncewardError(
      "invalid-request",
      'Only an attempt that was "applied" has a result. Drop it, or change the status.',
    );
  }
  if (isFarAhead(resolution.lookedUpAt ?? 0, run.now())) {
    throw new OncewardError("invalid-request", "The time of the lookup is in the future. Check its time zone.");
  }
  return recordResolution(run, attempt, resolution);
}
