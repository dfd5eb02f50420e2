import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { Conversation, type Step } from "@onceward-dev/agent-guard";

/** Message ids are left out: LangGraph makes new ones when a run starts again with no checkpoint. */
export function conversationOf(messages: BaseMessage[]): Conversation {
  const conversation = new Conversation();
  for (const message of messages) {
    if (ToolMessage.isInstance(message)) conversation.answer(message.tool_call_id);
    else if (AIMessage.isInstance(message)) {
      conversation.say("assistant", message.text);
      for (const { id = "" } of message.tool_calls ?? []) conversation.call(id);
    } else if (message.type !== "system") conversation.say("user", message.content);
  }
  return conversation;
}

/** Notes go to the model alone, so that the state holds each tool's own output. */
export function withNotes(messages: BaseMessage[], noteOn: (id: string) => string | undefined): BaseMessage[] {
  return messages.map((message) => {
    if (!ToolMessage.isInstance(message)) return message;
    const { content, tool_call_id, id, name, status } = message;
    const text = noteOn(tool_call_id);
    if (!text) return message;
    const noted = typeof content === "string" ? `${text}\n${content}` : [{ type: "text", text }, ...content];
    return new ToolMessage({ content: noted, tool_call_id, id, name, status });
  });
}

export async function withOwnIds(message: AIMessage, step: Step<unknown>): Promise<AIMessage> {
  const calls = message.tool_calls ?? [];
  const ids = await Promise.all(calls.map(({ id = "" }) => step.idFor(id)));
  if (calls.every(({ id }, index) => id === ids[index])) return message;

  // Providers keep copies of the calls among the content blocks and in `additional_kwargs`, and send those back.
  function renamed<Item extends object>(items: Item[]): Item[] {
    const waiting = calls.map(({ id }, index) => ({ id, ownId: ids[index] }));
    return items.map((item) => {
      const index = waiting.findIndex(({ id }) => id !== undefined && "id" in item && item.id === id);
      return index < 0 ? item : { ...item, id: waiting.splice(index, 1)[0]?.ownId };
    });
  }
  const {
    id,
    name,
    content,
    additional_kwargs: extra,
    response_metadata,
    usage_metadata,
    invalid_tool_calls,
  } = message;
  return new AIMessage({
    ...{ id, name, response_metadata, usage_metadata, invalid_tool_calls },
    content: typeof content === "string" ? content : renamed(content),
    additional_kwargs: { ...extra, ...(extra.tool_calls && { tool_calls: renamed(extra.tool_calls) }) },
    tool_calls: calls.map((call, index) => ({ ...call, id: ids[index] })),
  });
}
