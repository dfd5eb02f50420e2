import { AsyncResource } from "node:async_hooks";
import type { Link } from "../format/chain.ts";
import type { Node } from "../format/node.ts";
import type { Draft } from "../log/draft.ts";
import type { EventSink, ToolEvent } from "../ports/events.ts";
import type { RuleContext } from "../rules/decide.ts";
import { type Call, phaseOf } from "../state/call.ts";
import { callStatusOf } from "../state/receipt.ts";
import { findCall, type RunState } from "../state/run.ts";

/** Calls share a record, and the writer runs in the async context of whichever came first. */
const CONTEXTS = new WeakMap<Link, AsyncResource>();

/** Has the events of the nodes that this transaction adds fire in the async context of now. */
export function inOwnContext<Answer>(transaction: (draft: Draft<RunState>) => Answer): typeof transaction {
  const context = new AsyncResource("onceward.transaction");
  return (draft) => {
    const { length } = draft.links;
    const answer = transaction(draft);
    for (const link of draft.links.slice(length)) CONTEXTS.set(link, context);
    return answer;
  };
}

/** Tells the sinks of each node about a call, in a draft that has become durable. */
export function emitEvents(sinks: readonly Partial<EventSink>[], draft: Draft<RunState>, view: RuleContext): void {
  for (const [index, link] of draft.links.entries()) {
    const { node } = link;
    if (!("call" in node)) continue;
    const call = findCall(draft.states[index] as RunState, node.call);
    if (!call) continue;
    const attempt = "attempt" in node && node.attempt ? call.attempts[node.attempt - 1] : undefined;
    const waitedMs = waitEndedBy(node, findCall(draft.stateBefore(index), node.call), call);
    const event: ToolEvent = {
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
      ...(waitedMs !== undefined && { waitedMs }),
    };
    CONTEXTS.get(link)?.runInAsyncScope(() => {
      for (const sink of sinks) void ignoringErrors(() => sink.emit?.(event));
    });
  }
}

function waitEndedBy(node: Node, before: Call | undefined, after: Call): number | undefined {
  if (node.kind === "RESOLUTION" && node.actor !== "reconciler") {
    const attempt = before?.attempts[node.attempt - 1];
    return attempt && Math.max(0, node.at - (attempt.endedAt ?? attempt.expiresAt));
  }
  if (!before?.approval || phaseOf(before) !== "awaiting-approval" || phaseOf(after) === "awaiting-approval")
    return undefined;
  return Math.max(0, Math.min(node.at, before.approval.expiresAt) - before.approval.requestedAt);
}

/** A broken sink or tracer must not touch the call. */
export async function ignoringErrors(observe: () => unknown): Promise<void> {
  try {
    await observe();
  } catch {
    // Nobody is waiting to hear of it.
  }
}
