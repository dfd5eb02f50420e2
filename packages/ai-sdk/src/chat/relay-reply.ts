import { inspect, type Receipt } from "@onceward/core";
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

import { answered, type ChatHooks } from "./chat-hooks.ts";
import { descriptorOf } from "./confirmations.ts";
import { type ChatContext, isUnstarted } from "./settle-calls.ts";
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
  let isPaused = false;
  const ending: { finish?: UIMessageChunk; error?: UIMessageChunk } = {};

  const parts = new TransformStream<TextStreamPart<Tools>, TextStreamPart<Tools>>({
    transform(part, controller) {
      if (part.type === "tool-error") toolErrors.set(part.toolCallId, part.error);
      controller.enqueue(part);
    },
  });

  const chunks = new TransformStream<UIMessageChunk, UIMessageChunk>({
    async transform(chunk, controller) {
      if (chunk.type === "error" || chunk.type === "finish") ending[chunk.type] ??= chunk;
      else if (chunk.type === "tool-approval-request") {
        const request = hooks.asked.get(chunk.toolCallId);
        isPaused = true;
        controller.enqueue({ ...chunk, approvalDescriptor: request && descriptorOf(request) });
      } else if (chunk.type === "tool-output-error") {
        const id = chunk.toolCallId;
        const call = (hooks.leftWaiting.has(id) || hooks.halts.has(id)) && (await chat.run.calls.find(id));
        const update = call ? updateOf(id, call) : undefined;
        controller.enqueue({ ...chunk, errorText: update?.text ?? userTextOf(toolErrors.get(id)) ?? chunk.errorText });
        if (update) controller.enqueue(updateChunk(update));
      } else controller.enqueue(chunk);
    },
    async flush(controller) {
      // A loop that ends at its step limit has no next step to throw the halt.
      for (const halt of hooks.halts.values()) ending.error ??= { type: "error", errorText: relay.onError(halt) };
      const isOver = ending.error !== undefined || isPaused;
      const asks = isOver ? [] : await newAsks(chat, (await inspect(chat.run.trajectory)).receipts);
      for (const chunk of [...asks, ending.finish, ending.error]) if (chunk) controller.enqueue(chunk);
    },
  });

  const options = { ...relay, stream: relay.stream.pipeThrough(parts), redactToolErrors: false, sendStart: false };
  return toUIMessageStream(options).pipeThrough(chunks);
}

/**
 * A step that asks the user about calls which have come to need them: after an edit, a new tool version or a spent
 * budget. The SDK can pause only for a call that the model has just made.
 */
export async function newAsks({ run, confirmations }: ChatContext, receipts: Receipt[]): Promise<UIMessageChunk[]> {
  const chunks: UIMessageChunk[] = [];
  for (const { toolCallId } of receipts.filter(isUnstarted)) {
    const call = await run.calls.find(toolCallId);
    if (!call || !confirmations.areNeededFor(call) || (await run.steps.originOf(toolCallId)) === undefined) continue;
    const { tool: toolName, request } = call;
    const update = updateOf(toolCallId, call);
    const approvalDescriptor = request && descriptorOf(request);
    chunks.push(
      { type: "tool-input-available", toolCallId, toolName, input: update.input },
      {
        type: "tool-approval-request",
        toolCallId,
        approvalId: generateId(),
        approvalDescriptor,
        reason: request?.reason,
      },
    );
  }
  return chunks.length === 0 ? [] : [{ type: "start-step" }, ...chunks, { type: "finish-step" }];
}

/** Ends the answered confirmations of the last of these messages, so that the page stops coming back to it. */
export function endingsOf(messages: UIMessage[], outcomes: Map<string, CallUpdate>): UIMessageChunk[] {
  return [...answered(messages, true), ...answered(messages, false)].map(({ toolCallId }) => {
    const { status, output, text = "This was not carried out." } = outcomes.get(toolCallId) ?? {};
    return status === "succeeded"
      ? { type: "tool-output-available", toolCallId, output }
      : { type: "tool-output-error", toolCallId, errorText: text };
  });
}
