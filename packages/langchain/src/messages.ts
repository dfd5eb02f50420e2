import { AIMessage, AIMessageChunk, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { Conversation, type Step } from "@onceward-dev/agent-guard";
import { metadataOf } from "./finish-reason.ts";

/** The form of the id that LangGraph gives a message with none. It is new when a run starts again with no checkpoint. */
const MADE_UP_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function conversationOf(messages: BaseMessage[]): Conversation {
  const conversation = new Conversation();
  for (const message of messages) {
    if (ToolMessage.isInstance(message)) {
      conversation.answer(message.tool_call_id, { isError: message.status === "error" });
    } else if (AIMessage.isInstance(message)) {
      conversation.say("assistant", message.text);
      for (const { id = "" } of message.tool_calls ?? []) conversation.call(id);
    } else if (message.type !== "system") conversation.say("user", message.content);
  }
  const earlierTurns = messages.slice(0, messages.findLastIndex(({ type }) => type === "human") + 1);
  const id = earlierTurns.findLast(AIMessage.isInstance)?.id;
  if (id && !MADE_UP_ID.test(id)) conversation.identify("last-reply", id);
  return conversation;
}

/** What the provider is sent: its own call ids, and the guard's notes. The state keeps each tool's own output. */
export function forProvider(
  messages: BaseMessage[],
  step: Step<unknown>,
  noteOn: (id: string) => string | undefined,
): BaseMessage[] {
  return messages.map((message) => {
    if (AIMessage.isInstance(message)) {
      const ids = (message.tool_calls ?? []).map(({ id = "" }) => step.providerId(id));
      return withIds(message, ids);
    }
    if (!ToolMessage.isInstance(message)) return message;
    const text = noteOn(message.tool_call_id);
    const tool_call_id = step.providerId(message.tool_call_id);
    if (!text && tool_call_id === message.tool_call_id) return message;
    const { content } = message;
    const noted = typeof content === "string" ? `${text}\n${content}` : [{ type: "text", text }, ...content];
    return toolMessageWith(message, { tool_call_id, content: text ? noted : content });
  });
}

export function toolMessageWith(message: ToolMessage, changes: Partial<ToolMessage["lc_kwargs"]>): ToolMessage {
  const { id, name, content, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata } = message;
  const fields = { id, name, content, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata };
  return new ToolMessage({ ...fields, ...changes });
}

export async function withOwnIds(message: AIMessage, step: Step<unknown>): Promise<AIMessage> {
  const ids: string[] = [];
  for (const { id = "" } of message.tool_calls ?? []) ids.push(await step.idFor(id));
  return withIds(message, ids);
}

function withIds(message: AIMessage, ids: string[]): AIMessage {
  const calls = message.tool_calls ?? [];
  if (calls.every(({ id }, index) => id === ids[index])) return message;

  // Providers keep copies of the calls among the content blocks and in `additional_kwargs`, and send those back.
  function renamed<Item extends object>(items: Item[]): Item[] {
    const waiting = calls.map(({ id }, index) => ({ id, newId: ids[index] }));
    return items.map((item) => {
      const index = waiting.findIndex(({ id }) => id !== undefined && "id" in item && item.id === id);
      return index < 0 ? item : { ...item, id: waiting.splice(index, 1)[0]?.newId };
    });
  }
  const { id, name, content, additional_kwargs: extra } = message;
  const { usage_metadata, invalid_tool_calls } = message;
  const fields = {
    ...{ id, name, response_metadata: metadataOf(message), usage_metadata, invalid_tool_calls },
    content: typeof content === "string" ? content : renamed(content),
    additional_kwargs: { ...extra, ...(extra.tool_calls && { tool_calls: renamed(extra.tool_calls) }) },
    tool_calls: calls.map((call, index) => ({ ...call, id: ids[index] })),
  };
  return AIMessageChunk.isInstance(message)
    ? new AIMessageChunk({ ...fields, tool_call_chunks: renamed(message.tool_call_chunks ?? []) })
    : new AIMessage(fields);
}
