import { OncewardError } from "@onceward/core";
import type { Step } from "@onceward-dev/agent-guard";
import { isClientCall, type Reply, replyOf, type StreamPart, toRecord } from "./reply.ts";

/** Passes a reply on as it arrives, but holds its first tool call, and all after that, until the whole is recorded. */
export function recordStream(
  step: Step<Reply>,
  accept: (reply: Reply) => Promise<boolean>,
): TransformStream<StreamPart, StreamPart> {
  const parts: StreamPart[] = [];
  const held: StreamPart[] = [];
  const openIds = new Map<string, string>();

  async function withOwnId(part: StreamPart): Promise<StreamPart> {
    if (part.type === "tool-input-start" && !part.providerExecuted) openIds.set(part.id, await step.idFor(part.id));
    if (part.type.startsWith("tool-input-") && "id" in part && part.id !== undefined) {
      return { ...part, id: openIds.get(part.id) ?? part.id };
    }
    if (!isClientCall(part)) return part;
    const toolCallId = openIds.get(part.toolCallId) ?? (await step.idFor(part.toolCallId));
    openIds.delete(part.toolCallId);
    return { ...part, toolCallId };
  }

  async function record(): Promise<void> {
    const reply = replyOf(parts);
    if (reply && (await accept(reply))) await recordShown(step, reply);
  }

  // A stream that rejects can end the host's process, so the reply ends as a provider's failure would.
  function brokenOff(error: unknown): StreamPart[] {
    const finishReason = { unified: "error", raw: undefined } as const;
    const finish = held.filter((part) => part.type === "finish").map((part) => ({ ...part, finishReason }));
    return [{ type: "error", error }, ...finish];
  }

  return new TransformStream({
    async transform(received, controller) {
      const part = await withOwnId(received);
      parts.push(part);
      if (held.length > 0 || isClientCall(part) || part.type === "finish") held.push(part);
      else controller.enqueue(part);
    },
    async flush(controller) {
      const ending = await record().then(() => held, brokenOff);
      for (const part of ending) controller.enqueue(part);
    },
  });
}

/** Records a reply that the host has seen already, so that another worker's cannot take its place. */
export async function recordShown(step: Step<Reply>, reply: Reply): Promise<void> {
  if (!(await step.record(toRecord(reply))).rival) return;
  throw new OncewardError("in-progress", "Another worker recorded this step first. Run again to follow its reply.");
}
