import type { ReplyFormat } from "@onceward-dev/agent-guard";
import type { AgentOutputItem, AssistantMessageItem, ModelRequest, ModelResponse, Usage } from "@openai/agents";

/** A model's whole reply. A streamed one is recorded in this form too, so either kind replays as the other. */
export type Reply = Pick<ModelResponse, "output" | "responseId"> & { usage: ConstructorParameters<typeof Usage>[0] };

/** Parses a final answer as its agent will, or throws. */
export type OutputParser = (text: string) => unknown;

export const replyFormat: ReplyFormat<Reply> = {
  name: "openai-agents/1",
  callsOf: ({ output }) =>
    output.flatMap((item) =>
      "callId" in item && item.type.endsWith("_call") && item.callId
        ? [{ id: item.callId, name: "name" in item ? item.name : item.type }]
        : [],
    ),
};

const isMessage = (item: AgentOutputItem): item is AssistantMessageItem =>
  item.type === "message" && item.role === "assistant";

export function textsOf({ output }: Reply): string[] {
  return output
    .filter(isMessage)
    .flatMap(({ content }) => content.flatMap((part) => (part.type === "output_text" ? [part.text] : [])));
}

/** False for a final answer that is empty, cut off, a refusal or not of the output type. A retry must get past it. */
export function isUsable(reply: Reply, { outputType }: ModelRequest, parse: OutputParser = JSON.parse): boolean {
  if (replyFormat.callsOf(reply).length > 0) return true;
  const messages = reply.output.filter(isMessage);
  if (messages.length === 0) return reply.output.some(({ type }) => type !== "reasoning");
  if (messages.some(({ status }) => status === "incomplete")) return false;
  const text = textsOf(reply).join("");
  if (text.trim() === "") return messages.some(({ content }) => content.some(({ type }) => type === "audio"));
  return outputType === "text" || accepts(parse, text);
}

export function accepts(parse: OutputParser, text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Chat Completions reports the token limit only in its raw response, or its last raw chunk. */
export function endsAtLimit(raw: unknown): boolean {
  return (raw as { choices?: { finish_reason?: string }[] } | undefined)?.choices?.[0]?.finish_reason === "length";
}
