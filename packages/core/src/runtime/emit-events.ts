import type { Draft } from "../log/draft.ts";
import type { EventSink, ToolEvent } from "../ports/events.ts";
import type { RuleContext } from "../rules/decide.ts";
import { callStatusOf } from "../state/receipt.ts";
import { findCall, type RunState } from "../state/run.ts";

/** Tells the sink of each node about a call, in a draft that has become durable. */
export function emitEvents(sink: EventSink, draft: Draft<RunState>, view: RuleContext): void {
  for (const [index, { node }] of draft.links.entries()) {
    if (!("call" in node)) continue;
    const call = findCall(draft.states[index] as RunState, node.call);
    if (!call) continue;
    const attempt = "attempt" in node && node.attempt ? call.attempts[node.attempt - 1] : undefined;
    void deliver(sink, {
      type: node.kind,
      at: node.at,
      tenant: view.tenant,
      runId: view.runId,
      toolCallId: node.call,
      tool: call.tool,
      effect: call.effect,
      actionDigest: call.digest,
      status: callStatusOf(call, view),
      ...(attempt && { attempt: attempt.number, durationMs: (attempt.endedAt ?? node.at) - attempt.startedAt }),
    });
  }
}

async function deliver(sink: EventSink, event: ToolEvent): Promise<void> {
  try {
    await sink.emit(event);
  } catch {
    // A broken sink must not touch the call.
  }
}
