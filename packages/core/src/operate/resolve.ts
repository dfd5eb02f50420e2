import { isDeepStrictEqual } from "node:util";
import { OncewardError } from "../errors/onceward-error.ts";
import { noteJson } from "../format/payload.ts";
import { toResultJson } from "../format/result-json.ts";
import type { AttemptRef } from "../ports/outcome.ts";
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
import type { Run } from "../runtime/run.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { MAX_CLOCK_LEAD_MS } from "../state/liveness.ts";
import { type Receipt, receiptOf } from "../state/receipt.ts";

/** An operator's answer about one attempt. */
export interface Resolution {
  /** "not-applied" lets the call start again. "abandoned" unblocks the run, and the call never runs again. */
  status: "applied" | "not-applied" | "abandoned";
  actor: string;
  /** For "applied": what replays should get. Without it they get `resultOmitted`. */
  result?: unknown;
  reason?: string;
  /** When the lookup behind this answer began, in epoch milliseconds. Default: now. */
  lookedUpAt?: number;
}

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
  if ((resolution.lookedUpAt ?? 0) > run.now() + MAX_CLOCK_LEAD_MS) {
    throw new OncewardError("invalid-request", "The time of the lookup is in the future. Check its time zone.");
  }
  return recordResolution(run, attempt, resolution);
}

export async function recordResolution(
  run: Run,
  { toolCallId, attempt }: Target,
  resolution: Resolution,
): Promise<Receipt> {
  const { status, actor, reason } = resolution;
  const lookedUpAt = Math.min(resolution.lookedUpAt ?? Infinity, run.now());
  // A result that cannot be stored must not keep the run blocked.
  const { text: result, value } = toResultJson(resolution.result, run.engine.limits.resultBytes);
  const hasPayload = result !== undefined || reason !== undefined;
  const payload = hasPayload ? await run.store(run.payload({ result, reason: noteJson(reason) })) : undefined;
  const omitted = status === "applied" && result === undefined ? true : undefined;
  const { isNews, standing, receipt } = await run.transact((draft) => {
    const isNews = draft.apply({
      kind: "RESOLUTION",
      call: draft.call(toolCallId).id,
      attempt,
      status,
      actor,
      lookedUpAt,
      omitted,
      payload,
    });
    const call = draft.call(toolCallId);
    return { isNews, standing: call.result?.payload, receipt: receiptOf(call, draft.view) };
  });
  if (isNews || result === undefined || (standing && isDeepStrictEqual((await run.load(standing)).result, value))) {
    return receipt;
  }
  throw new OncewardError(
    "not-in-doubt",
    `${JSON.stringify(toolCallId)} is applied, but an earlier answer stands, so this result was not stored. Inspect the call to see it.`,
  );
}
