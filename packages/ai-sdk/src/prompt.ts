import { Conversation } from "@onceward-dev/agent-guard";
import type { CallOptions } from "./reply.ts";

export type Part = Exclude<CallOptions["prompt"][number]["content"], string>[number];
export type Output = Extract<Part, { type: "tool-result" }>["output"];

/** The options by which a provider finds a conversation that it keeps, whatever its namespace. */
const CONVERSATION_IDS = ["conversation", "conversationId"];
const PREVIOUS_REPLY_IDS = ["previousResponseId", "previousInteractionId"];

export const isError = ({ type }: Output) => ["error-text", "error-json", "execution-denied"].includes(type);

export function conversationOf({ prompt, providerOptions }: CallOptions): Conversation {
  const conversation = new Conversation();
  conversation.say("provider", providerOptions?.openai?.previousResponseId ?? "");
  conversation.identify("provider", valuesOf(providerOptions, [...CONVERSATION_IDS, ...PREVIOUS_REPLY_IDS]));
  conversation.identify("message", lastMessageId(prompt));
  for (const { role, content } of prompt) {
    if (role === "system") continue;
    for (const part of content) {
      if (part.type === "text") conversation.say(role, part.text);
      else if (part.type === "tool-call") conversation.call(part.toolCallId);
      else if (part.type === "tool-result") conversation.answer(part.toolCallId, { isError: isError(part.output) });
      else if (part.type === "tool-approval-response") conversation.say(role, `${part.approvalId} ${part.approved}`);
      else if (part.type === "file" && role === "user") conversation.say(role, contentOf(part.data));
      // A picture or a thought is a reply too, though it is no part of the key.
      else conversation.say(role, "");
    }
  }
  return conversation;
}

export function isKeptByProvider(options: CallOptions["providerOptions"]): boolean {
  return valuesOf(options, CONVERSATION_IDS).length > 0;
}

function valuesOf(options: CallOptions["providerOptions"], names: string[]): unknown[] {
  const namespaces = Object.values(options ?? {});
  return names.flatMap((name) => namespaces.flatMap((namespace) => namespace?.[name] ?? []));
}

/** The provider's id for what the model last said before the user spoke. It tells apart turns that read the same. */
function lastMessageId(prompt: CallOptions["prompt"]): unknown {
  const turn = prompt.findLastIndex(({ role }) => role === "user");
  const said = prompt.findLast(({ role }, index) => index < turn && role === "assistant");
  const parts = said?.role === "assistant" ? said.content : [];
  return parts.flatMap((part) => valuesOf(part.providerOptions, ["itemId"])).at(-1);
}

function contentOf(file: Extract<Part, { type: "file" }>["data"]): unknown {
  if (file.type !== "data") return file;
  return typeof file.data === "string" ? file.data : Buffer.from(file.data).toString("base64");
}
