import { isDeepStrictEqual } from "node:util";
import type { AIMessageChunk, StoredMessage } from "@langchain/core/messages";
import { isTruncated } from "./finish-reason.ts";

/** LangChain completes arguments that a stream cut off, so `{"subject":"Your ref` would run as if it were whole. */
export function isCutOff(message: StoredMessage | undefined, id: string, args: unknown): boolean {
  if (!message) return false;
  const fields = message.data as unknown as Partial<AIMessageChunk>;
  const { tool_calls: calls = [], invalid_tool_calls: invalid = [] } = fields;
  const call = calls.find((each) => each.id === id);
  // Other arguments than the model's are a person's edit.
  if (!call || !isDeepStrictEqual(call.args, args)) return false;
  const text = rawArguments(fields, id);
  if (text) return !isJson(text) && !isDeepStrictEqual(args, { input: text });
  return call === calls.at(-1) && invalid.length === 0 && isTruncated(message.data);
}

function rawArguments({ tool_call_chunks: chunks = [], additional_kwargs }: Partial<AIMessageChunk>, id: string) {
  const first = chunks.find((chunk) => chunk.id === id);
  if (!first) return additional_kwargs?.tool_calls?.find((call) => call.id === id)?.function?.arguments;
  const own = chunks.filter((chunk) => (chunk.id ? chunk.id === id : chunk.index === first.index));
  return own.map(({ args }) => args ?? "").join("");
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text.trim() || "{}");
    return true;
  } catch {
    return false;
  }
}
