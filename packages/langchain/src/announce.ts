import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import { ensureConfig, type RunnableConfig } from "@langchain/core/runnables";

/** Stands in for the provider, and gives one recorded message. */
class ReplayedModel extends BaseChatModel {
  readonly #message: AIMessageChunk;

  constructor(message: AIMessage, tags: string[]) {
    super({ tags });
    // As plain text, since a content block that comes whole gives no text event. That event takes the first index.
    const { id, usage_metadata, tool_call_chunks: calls = [] } = asChunk(message);
    const { output_version: _, ...response_metadata } = message.response_metadata;
    const tool_call_chunks = calls.map((call, index) => ({ ...call, index: index + 1 }));
    this.#message = new AIMessageChunk({
      id,
      content: message.text,
      response_metadata,
      usage_metadata,
      tool_call_chunks,
    });
  }

  _llmType() {
    return "onceward-replay";
  }

  async _generate() {
    return { generations: [{ text: this.#message.text, message: this.#message }] };
  }

  override async *_streamResponseChunks(_messages: unknown, _options: unknown, manager?: CallbackManagerForLLMRun) {
    const chunk = new ChatGenerationChunk({ text: this.#message.text, message: this.#message });
    yield chunk;
    await manager?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
  }
}

type Tagged = { tags?: string[]; config?: Tagged; defaultOptions?: Tagged; bound?: Tagged };

// The tag `nostream` must keep a replayed reply out of the stream too, wherever the model has it.
function tagsOf({ tags = [], config, defaultOptions, bound }: Tagged): string[] {
  return [...tags, ...[config, defaultOptions, bound].flatMap((part) => (part ? tagsOf(part) : []))];
}

/** Tells the callbacks of a replayed reply as of a model's, since a page that is built on their events would stay empty. */
export async function announce(
  message: AIMessage,
  { model, sent, config }: { model: object; sent: BaseMessage[]; config: RunnableConfig | undefined },
): Promise<AIMessage> {
  const { callbacks, tags, metadata, runName } = ensureConfig(config);
  if (callbacks) await new ReplayedModel(message, tagsOf(model)).invoke(sent, { callbacks, tags, metadata, runName });
  return message;
}

export function asChunk(message: AIMessage): AIMessageChunk {
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata, tool_calls = [] } = message;
  const tool_call_chunks = tool_calls.map(({ id, name, args }, index) => ({
    id,
    name,
    args: JSON.stringify(args),
    index,
  }));
  return new AIMessageChunk({
    id,
    name,
    content,
    additional_kwargs,
    response_metadata,
    usage_metadata,
    tool_call_chunks,
  });
}
