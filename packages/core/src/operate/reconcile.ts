import { contextOf } from "../call/steps/invoke.ts";
import { loadInput } from "../call/steps/load-input.ts";
import { messageOf } from "../errors/message-of.ts";
import { isOncewardError } from "../errors/onceward-error.ts";
import { argsOf, parseInput } from "../format/digest.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import type { Reconciliation, Tool } from "../ports/tool.ts";
import type { Run } from "../runtime/run.ts";
import type { Call } from "../state/call.ts";
import { withDeadline } from "../time/deadline.ts";
import { recordResolution } from "./resolve.ts";

const MAX_LOOKUP_MS = 60_000;
const REFUSALS = ["too-early", "stale-attempt", "not-in-doubt"];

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
  try {
    // The attempts share one idempotency key, so "applied" for the latest covers them all.
    for (const attempt of found.status === "applied" ? unknown.slice(0, 1) : unknown) {
      await recordResolution(run, attempt, { status: found.status, actor: "reconciler", result, lookedUpAt });
    }
    return undefined;
  } catch (error) {
    if (isOncewardError(error) && REFUSALS.includes(error.code)) return error.message;
    throw error;
  }
}
