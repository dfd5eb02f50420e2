import type { Step } from "@onceward-dev/agent-guard";
import type { Invocation } from "./invocation.ts";
import { recordShown } from "./record-stream.ts";
import { isClientCall, type Reply } from "./reply.ts";

const MAX_SET_ASIDE = 100;

/** The replies that were not recorded, by the id of their first call. */
const setAsides = new WeakMap<Invocation, Map<string, { step: Step<Reply>; reply: Reply }>>();

/** Keeps a reply that broke off in a call, since the SDK may answer that call with an error and go on. */
export function setAside(invocation: Invocation, step: Step<Reply>, reply: Reply): Reply {
  const id = reply.content.find(isClientCall)?.toolCallId;
  if (id === undefined) return reply;
  const kept = setAsides.get(invocation) ?? new Map();
  setAsides.set(invocation, kept.set(id, { step, reply }));
  if (kept.size > MAX_SET_ASIDE) kept.delete(kept.keys().next().value);
  return reply;
}

/** If the loop does go on, later steps rest on that reply. A restart has to get it again to find them. */
export async function recordIfFollowed(invocation: Invocation, answered: string[]): Promise<void> {
  const kept = setAsides.get(invocation);
  for (const id of answered) {
    const followed = kept?.get(id);
    kept?.delete(id);
    if (followed) await recordShown(followed.step, { ...followed.reply, wasFollowed: true } as Reply);
  }
}
