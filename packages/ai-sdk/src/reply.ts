import type { wrapLanguageModel } from "ai";

export type Model = ReturnType<typeof wrapLanguageModel>;
export type CallOptions = Parameters<Model["doGenerate"]>[0];
export type StreamResult = Awaited<ReturnType<Model["doStream"]>>;
export type StreamPart = StreamResult["stream"] extends ReadableStream<infer Part> ? Part : never;
/** A model's whole reply. A streamed one is recorded in this form too, so either kind replays as the other. */
export type Reply = Awaited<ReturnType<Model["doGenerate"]>>;
type Content = Reply["content"][number];
type Block = Extract<Content, { type: "text" | "reasoning" }>;

export function isClientCall(part: Content | StreamPart): part is Extract<Content, { type: "tool-call" }> {
  return part.type === "tool-call" && !part.providerExecuted;
}

export const isWhole = ({ finishReason: { unified } }: Reply) => unified === "stop" || unified === "tool-calls";

/**
 * The calls that the loop answers. The SDK runs none from a reply that broke off, but it goes on if they are all
 * invalid. The first release recorded such a reply without saying whether it did.
 */
export function callsOf(reply: Reply & { wasFollowed?: boolean }): { id: string; name: string }[] {
  const calls = reply.content.filter(isClientCall);
  const goesOn = isWhole(reply) || reply.wasFollowed || calls.every(({ input }) => parseJson(input) === undefined);
  return goesOn ? calls.map(({ toolCallId, toolName }) => ({ id: toolCallId, name: toolName })) : [];
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const REPLY_FORMAT = { name: "ai-sdk/1", callsOf };

/** Drops the HTTP exchange, which holds the whole prompt, and makes bytes into the base64 that the SDK also takes. */
export function toRecord({ request: _, response, content, ...reply }: Reply): Reply {
  return {
    ...reply,
    response: { id: response?.id, modelId: response?.modelId, timestamp: response?.timestamp },
    content: content.map((part) =>
      "data" in part && part.data.type === "data" && typeof part.data.data !== "string"
        ? { ...part, data: { type: "data", data: Buffer.from(part.data.data).toString("base64") } }
        : part,
    ),
  };
}

/** Marks the reply as replayed, and brings back the date and the URLs that the first release stored as text. */
export function fromRecord({ response, content, ...reply }: Reply): Reply {
  return {
    ...reply,
    providerMetadata: { ...reply.providerMetadata, onceward: { replayed: true } },
    response: { ...response, timestamp: response?.timestamp && new Date(response.timestamp) },
    content: content.map((part) =>
      "data" in part && part.data.type === "url"
        ? { ...part, data: { ...part.data, url: new URL(part.data.url) } }
        : part,
    ),
  };
}

/** The reply that a stream's parts add up to, or nothing if the stream did not finish. */
export function replyOf(parts: StreamPart[]): Reply | undefined {
  const reply: Omit<Reply, "finishReason" | "usage"> = { content: [], warnings: [] };
  const blocks = new Map<string, Block>();
  for (const part of parts) {
    switch (part.type) {
      case "text-start":
      case "reasoning-start":
      case "text-delta":
      case "reasoning-delta":
      case "text-end":
      case "reasoning-end": {
        const type = part.type.startsWith("text") ? "text" : "reasoning";
        const key = `${type} ${part.id}`;
        let block = blocks.get(key);
        if (!block || part.type.endsWith("start")) {
          block = { type, text: "" } as Block;
          blocks.set(key, block);
          reply.content.push(block);
        }
        if ("delta" in part) block.text += part.delta;
        if ("citations" in part && block.type === "text") block.citations = part.citations;
        block.providerMetadata = part.providerMetadata ?? block.providerMetadata;
        break;
      }
      case "stream-start":
        reply.warnings = part.warnings;
        break;
      case "response-metadata":
        reply.response = { ...reply.response, ...part };
        break;
      case "finish":
        return {
          ...reply,
          finishReason: part.finishReason,
          usage: part.usage,
          providerMetadata: part.providerMetadata,
        };
      case "tool-call":
      case "tool-result":
      case "tool-approval-request":
      case "file":
      case "reasoning-file":
      case "source":
      case "custom":
        reply.content.push(part);
    }
  }
  return undefined;
}
