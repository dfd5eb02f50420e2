import {
  generateId,
  type TextStreamPart,
  type ToolSet,
  toUIMessageStream,
  type UIMessage,
  type UIMessageChunk,
  type UIMessageStreamOptions,
} from "ai";
import type { CallUpdate } from "../client.ts";
import type { ChatHooks, Descriptor } from "./chat-hooks.ts";
import type { ChatContext } from "./settle-calls.ts";
import { updateOf, userTextOf } from "./wording.ts";

export type UIOptions = Pick<UIMessageStreamOptions<UIMessage>, "sendReasoning" | "sendSources" | "messageMetadata">;

export const updateChunk = (data: CallUpdate): UIMessageChunk => ({ type: "data-call", id: data.toolCallId, data });

interface Relay<Tools extends ToolSet> extends UIOptions {
  stream: ReadableStream<TextStreamPart<Tools>>;
  tools: Tools;
  onError(error: unknown): string;
}

/** The SDK's reply as the page should get it. An error comes last, since the page reads nothing after one. */
export function relayReply<Tools extends ToolSet>(chat: ChatContext, hooks: ChatHooks, relay: Relay<Tools>) {
  const toolErrors = new Map<string, unknown>();
  // The user confirmed, but the call has changed since they saw it. The SDK can pause only before it runs a tool.
  const isAskedAgain = (id: string) => hooks.asked.has(id) && hooks.halts.has(id);
  let failure: UIMessageChunk | undefined;

  const parts = new TransformStream<TextStreamPart<Tools>, TextStreamPart<Tools>>({
    transform(part, controller) {
      if (part.type === "tool-error") toolErrors.set(part.toolCallId, part.error);
      const isPause =
        part.type === "error" && [...hooks.halts].some(([id, halt]) => halt === part.error && isAskedAgain(id));
      if (!isPause) controller.enqueue(part);
    },
  });

  function forPage(chunk: UIMessageChunk): UIMessageChunk {
    if (chunk.type !== "tool-approval-request" && chunk.type !== "tool-output-error") return chunk;
    const { toolCallId } = chunk;
    const request = hooks.asked.get(toolCallId);
    const approvalDescriptor = request && ({ actionDigest: request.actionDigest } satisfies Descriptor);
    if (chunk.type === "tool-approval-request") return { ...chunk, approvalDescriptor };
    if (!isAskedAgain(toolCallId))
      return { ...chunk, errorText: userTextOf(toolErrors.get(toolCallId)) ?? chunk.errorText };
    return {
      type: "tool-approval-request",
      toolCallId,
      approvalId: generateId(),
      approvalDescriptor,
      reason: request?.reason,
    };
  }

  const chunks = new TransformStream<UIMessageChunk, UIMessageChunk>({
    async transform(received, controller) {
      const chunk = forPage(received);
      if (chunk.type === "error") failure ??= chunk;
      else controller.enqueue(chunk);
      if (chunk.type !== "tool-output-error") return;
      const id = chunk.toolCallId;
      const call = (hooks.leftWaiting.has(id) || hooks.halts.has(id)) && (await chat.run.calls.find(id));
      if (call) controller.enqueue(updateChunk(updateOf(id, call)));
    },
    flush(controller) {
      // A loop that ends at its step limit has no next step to throw the halt.
      const halt = [...hooks.halts].find(([id]) => !isAskedAgain(id));
      if (halt) failure ??= { type: "error", errorText: relay.onError(halt[1]) };
      if (failure) controller.enqueue(failure);
    },
  });

  const options = { ...relay, stream: relay.stream.pipeThrough(parts), redactToolErrors: false, sendStart: false };
  return toUIMessageStream(options).pipeThrough(chunks);
}
