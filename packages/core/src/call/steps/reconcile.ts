import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../errors/message-of.ts";
import { isOncewardError, OncewardError } from "../../errors/onceward-error.ts";
import { argsOf, parseInput } from "../../format/digest.ts";
import { noteJson } from "../../format/payload.ts";
import { toResultJson } from "../../format/result-json.ts";
import type { AttemptRef, Resolution } from "../../ports/outcome.ts";
import type { Reconciliation, Tool } from "../../ports/tool.ts";
import { type CallRequest, type Evidence, type Learned, START_OVER } from "../../rules/call-request.ts";
import type { Run } from "../../runtime/run.ts";
import type { Call } from "../../state/call.ts";
import { unknownAttempts } from "../../state/liveness.ts";
import { type Receipt, receiptOf } from "../../state/receipt.ts";
import { withDeadline } from "../../time/deadline.ts";
import { contextOf } from "./invoke.ts";
import { loadInput } from "./load-input.ts";

const MAX_LOOKUP_MS = 60_000;
const REFUSALS = ["too-early", "stale-attempt", "not-in-doubt"];

/** A transactional tool needs no person, so a request that meets its doubt looks that up. */
export async function reconcileBlocker(
  run: Run,
  { tool }: CallRequest,
  evidence: Evidence,
  call: Call,
): Promise<Learned> {
  await evidence.gate?.release();
  const unknown = unknownAttempts(call, run.view());
  await reconcile(run, tool, call, unknown);
  return { ...START_OVER, reconciled: [...evidence.reconciled, ...unknown] };
}

/** Looks a call up once, and records the answer for its unknown attempts, latest first. Says why, if that is not all. */
export async function reconcile(
  run: Run,
  tool: Tool | undefined,
  call: Call,
  unknown: AttemptRef[],
): Promise<string | undefined> {
  if (call.attempts.some(({ status }) => status === "disputed")) {
    return "Its result arrived after it was found not applied. An operator must check for a duplicate, and resolve it.";
  }
  if (!tool)
    return `The tool ${JSON.stringify(call.tool)} was not among \`tools\`. Pass it, or resolve the attempt by hand.`;
  if (!tool.reconcile) return "Its tool has no `reconcile`. Look the effect up, and resolve the attempt by hand.";

  const args = argsOf(parseInput(await loadInput(run, call)));
  const lookup = new AbortController();
  const lookedUpAt = run.now();
  let found: Reconciliation;
  try {
    const pending = tool.reconcile(args, contextOf(run, call, call.attempts.length, lookup));
    found = await withDeadline(run.engine.environment, Math.min(tool.timeoutMs, MAX_LOOKUP_MS), "It", pending);
  } catch (error) {
    lookup.abort();
    return `The reconciler failed: ${messageOf(error)}`;
  }
  if (found?.status !== "applied" && found?.status !== "not-applied") {
    return "The reconciler could not tell. Try again later, or resolve the attempt by hand.";
  }

  const result = found.status === "applied" ? found.result : undefined;
  const final = found.status === "not-applied" && found.final === true && tool.transactional ? true : undefined;
  try {
    // The attempts share one idempotency key, so "applied" for the latest covers them all.
    for (const attempt of found.status === "applied" ? unknown.slice(0, 1) : unknown) {
      await recordResolution(run, attempt, { status: found.status, actor: "reconciler", final, result, lookedUpAt });
    }
    return undefined;
  } catch (error) {
    if (isOncewardError(error) && REFUSALS.includes(error.code)) return error.message;
    throw error;
  }
}

export async function recordResolution(
  run: Run,
  { toolCallId, attempt }: Pick<AttemptRef, "toolCallId" | "attempt">,
  resolution: Resolution & { final?: true | undefined },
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
      final: resolution.final,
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
