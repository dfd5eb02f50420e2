import { Conversation } from "@onceward-dev/agent-guard";
import type { CallOptions } from "./reply.ts";

type Part = Exclude<CallOptions["prompt"][number]["content"], string>[number];
type Output = Extract<Part, { type: "tool-result" }>["output"];

export function conversationOf({ prompt, providerOptions }: CallOptions): Conversation {
  const conversation = new Conversation();
  conversation.say("provider", providerOptions?.openai?.previousResponseId ?? "");
  for (const { role, content } of prompt) {
    if (role === "system") continue;
    for (const part of content) {
      if (part.type === "text") conversation.say(role, part.text);
      else if (part.type === "tool-call") conversation.call(part.toolCallId);
      else if (part.type === "tool-result") conversation.answer(part.toolCallId);
      else if (part.type === "tool-approval-response") conversation.say(role, `${part.approvalId} ${part.approved}`);
      else if (part.type === "file" && role === "user") conversation.say(role, contentOf(part.data));
    }
  }
  return conversation;
}

function contentOf(file: Extract<Part, { type: "file" }>["data"]): unknown {
  if (file.type !== "data") return file;
  return typeof file.data === "string" ? file.data : Buffer.from(file.data).toString("base64");
}

/** Notes go to the model alone, so that the host still gets each tool's output in the tool's own type. */
export function withNotes(params: CallOptions, noteOn: (id: string) => string | undefined): CallOptions {
  const prompt = params.prompt.map((message) => {
    if (message.role !== "tool") return message;
    const content = message.content.map((part) => {
      const note = part.type === "tool-result" && noteOn(part.toolCallId);
      return note ? { ...part, output: annotated(part.output, note) } : part;
    });
    return { ...message, content };
  });
  return { ...params, prompt };
}

function annotated(output: Output, note: string): Output {
  if (output.type === "content") return { ...output, value: [{ type: "text", text: note }, ...output.value] };
  if (output.type === "text") return { ...output, value: `${note}\n${output.value}` };
  return output.type === "json" ? { ...output, value: { note, result: output.value } } : output;
}
