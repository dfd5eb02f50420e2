import type { EventSink, ToolEvent } from "../control/event-sink.ts";
import type { Draft } from "../journal/draft.ts";
import type { Viewpoint } from "../trajectory/liveness.ts";
import { callStatusOf } from "../trajectory/receipt.ts";
import { findCall, type RunState } from "../trajectory/run-state.ts";

/** Tells the sink of each node about a call, in a draft that has become durable. */
export function emitEvents(sink: EventSink, draft: Draft<RunState>, tenant: string, view: Viewpoint): void {
  for (const [index, { node }] of draft.links.entries()) {
    if (!("call" in node)) continue;
    const call = findCall(draft.states[index] as RunState, node.call);
    if (!call) continue;
    const attempt = "attempt" in node && node.attempt ? call.attempts[node.attempt - 1] : undefined;
    void deliver(sink, {
      type: node.kind,
      at: node.at,
      tenant,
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
