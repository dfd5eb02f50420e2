import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { BaseMessage, StoredMessage } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import type { RunnableConfig } from "@langchain/core/runnables";

const infoOf = new WeakMap<BaseMessage, object | undefined>();

const listener = Object.assign(
  BaseCallbackHandler.fromMethods({
    handleLLMEnd({ generations }: LLMResult) {
      for (const { message, generationInfo } of generations.flat() as ChatGeneration[]) {
        if (message) infoOf.set(message, generationInfo);
      }
    },
  }),
  { awaitHandlers: true },
);

/** When a graph streams a model's tokens, the reason why the reply ended reaches only the node's callbacks. */
export function listenForFinish({ callbacks }: RunnableConfig): void {
  if (callbacks && !Array.isArray(callbacks) && !callbacks.handlers.includes(listener)) callbacks.addHandler(listener);
}

export function metadataOf(message: BaseMessage): Record<string, unknown> {
  return { ...infoOf.get(message), ...message.response_metadata };
}

/** Whether a model's reply ended at its token limit, in each provider's words. */
export function isTruncated({ response_metadata, additional_kwargs }: StoredMessage["data"]): boolean {
  const fields: Record<string, unknown> = { ...additional_kwargs, ...response_metadata };
  const reasons = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];
  return reasons.some((name) => /^(length|max_tokens|incomplete)$/i.test(String(fields[name])));
}
