import {
  AIMessage,
  type BaseMessage,
  mapStoredMessageToChatMessage,
  type StoredMessage,
  type ToolCall,
} from "@langchain/core/messages";
import type { ReplyFormat } from "@onceward-dev/agent-guard";
import { isTruncated, metadataOf } from "./finish-reason.ts";

/**
 * What a step records: a message, an agent's parsed response with the messages that go with it, or the output of
 * `withStructuredOutput`. `refusals` answer an attempt at a response that failed its schema.
 */
export type Reply = (
  | { message: StoredMessage; refusals?: StoredMessage[] }
  | { structuredResponse: unknown; messages: StoredMessage[] }
  | { output: unknown; raw?: StoredMessage | undefined }
) & { draw?: string };

/** The message whose calls run. A provider's structured response may have some too. */
export function lastMessageOf(reply: Reply): StoredMessage | undefined {
  return "message" in reply ? reply.message : "messages" in reply ? reply.messages.at(-1) : undefined;
}

export const replyFormat: ReplyFormat<Reply> = {
  name: "langchain/1",
  callsOf(reply) {
    const { tool_calls = [] } = (lastMessageOf(reply)?.data ?? {}) as { tool_calls?: ToolCall[] };
    return tool_calls.map(({ id = "", name }) => ({ id, name }));
  },
};

/** False for a reply that makes no call and is empty or cut off, which a retry must be able to get past. */
export function isUsable(reply: Reply): boolean {
  if (!("message" in reply) || replyFormat.callsOf(reply).length > 0) return true;
  const { content, invalid_tool_calls = [] } = restored(reply.message) as AIMessage;
  const isEmpty =
    typeof content === "string"
      ? content.trim() === ""
      : content.every((block) => ["reasoning", "thinking"].includes(block.type) || block.text === "");
  return !isEmpty && invalid_tool_calls.length === 0 && !isTruncated(reply.message.data);
}

// `toDict` keeps only what the constructor was given, which has no `content` if it was given content blocks.
export function stored(message: BaseMessage): StoredMessage {
  const { type, data } = message.toDict();
  const { content_blocks: _, ...fields } = data as typeof data & { content_blocks?: unknown };
  const calls = AIMessage.isInstance(message) && { tool_calls: message.tool_calls };
  return {
    type,
    data: { ...fields, ...calls, response_metadata: metadataOf(message), content: message.content as string },
  };
}

// A copy, since LangGraph changes the messages that it is given.
const restored = ({ type, data }: StoredMessage) => mapStoredMessageToChatMessage({ type, data: { ...data } });

/** A recorded message, with the mark by which the host can tell that the model was not asked. */
export function replayed(message: StoredMessage): BaseMessage {
  if (message.type !== "ai") return restored(message);
  const response_metadata = { ...message.data.response_metadata, onceward: { replayed: true } };
  return restored({ type: "ai", data: { ...message.data, response_metadata } });
}
