import { isWrite } from "../action/effect-class.ts";
import type { Command } from "../trajectory/node.ts";
import type { ToolFailure } from "../trajectory/payload.ts";
import { admit, type Sighting } from "./admission.ts";
import type { BareOutcome } from "./outcome.ts";
import { awhile, persist } from "./persist.ts";
import type { Started } from "./start.ts";
import type { Visit } from "./visit.ts";

const MAX_FALSE_STARTS = 3;

/** A read fails. A write fails only if it is proved not applied, and is otherwise unknown. */
export async function recordFailure(
  visit: Visit,
  started: Started,
  error: ToolFailure,
): Promise<BareOutcome | Sighting> {
  const { run, tool, progress } = visit;
  const ids = { call: started.action.call.id, attempt: started.attempt };
  const attempt = { runId: run.id, toolCallId: ids.call, attempt: ids.attempt };
  const isUnknown = isWrite(tool.effect) && error.code !== "not-applied";
  if (isUnknown) started.held.wentWrong = true;
  // An attempt that was given up may still throw while a later one runs.
  if (ids.attempt > (progress.lastFailure?.attempt.attempt ?? 0)) {
    progress.lastFailure = { attempt, error };
    progress.waitUntil = run.now() + visit.waitMs;
  }

  const isCancelledRead = !isWrite(tool.effect) && error.code === "aborted" && visit.signal?.aborted;
  const command: Command = isCancelledRead
    ? { kind: "CANCELLATION", call: ids.call, actor: "caller" }
    : { kind: isUnknown ? "UNKNOWN" : "FAILURE", ...ids, payload: run.payload({ error: JSON.stringify(error) }) };
  const seen = await awhile(run, record(visit, started, command));
  return seen ?? (isWrite(tool.effect) ? { status: "blocked", blockedBy: [attempt] } : { status: "failed", error });
}

/** Tells the log at once that a write which still runs has lost its lease. */
export function recordUnknown(visit: Visit, started: Started, error: ToolFailure): void {
  if (!isWrite(visit.tool.effect)) return;
  const payload = visit.run.payload({ error: JSON.stringify(error) });
  void record(visit, started, {
    kind: "UNKNOWN",
    call: started.action.call.id,
    attempt: started.attempt,
    payload,
  }).catch(() => {});
}

export async function recordNotStarted(visit: Visit, started: Started): Promise<BareOutcome | Sighting> {
  const command: Command = { kind: "NOT_STARTED", call: started.action.call.id, attempt: started.attempt };
  started.held.isRunning = false;
  const seen = await awhile(visit.run, record(visit, started, command));
  if (seen && (seen.is !== "startable" || ++visit.progress.falseStarts < MAX_FALSE_STARTS)) return seen;
  return {
    status: "in-progress",
    reason:
      "The tool was not invoked, because its lease ran low first. Check the store's latency or raise leaseMs, and ask again.",
  };
}

async function record(visit: Visit, { ticket, held }: Started, command: Command): Promise<Sighting> {
  const { run, tool } = visit;
  const isLast = !held.isRunning || !isWrite(tool.effect);
  try {
    return await persist(run, () =>
      run.transact((draft) => {
        const { now } = draft.view;
        const attempt = draft.call(held.toolCallId).attempts[held.attempt - 1];
        // Its lease lapsed while it still ran, and settling must count from its real end.
        if (isLast && attempt?.status === "unknown" && attempt.expiresAt < now) {
          draft.apply({ kind: "HEARTBEAT", call: held.toolCallId, attempt: held.attempt, expiresAt: now });
        }
        draft.apply(command);
        return admit(draft, visit);
      }, true),
    );
  } finally {
    if (isLast) run.engine.tickets.delete(ticket);
  }
}
