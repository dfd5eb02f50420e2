import { type AgentGuard, Conversation } from "@onceward-dev/agent-guard";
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
      // A picture or a thought is a reply too, though it is no part of the key.
      else conversation.say(role, "");
    }
  }
  return conversation;
}

function contentOf(file: Extract<Part, { type: "file" }>["data"]): unknown {
  if (file.type !== "data") return file;
  return typeof file.data === "string" ? file.data : Buffer.from(file.data).toString("base64");
}

/** Notes go to the model alone, so that the host still gets each tool's output in the tool's own type. */
export function withNotes(params: CallOptions, calls: AgentGuard<unknown>["calls"]): CallOptions {
  const prompt = params.prompt.map((message) => {
    if (message.role !== "tool") return message;
    const content = message.content.map((part) => {
      if (part.type !== "tool-result") return part;
      const { toolCallId: id, output } = part;
      const isError = ["error-text", "error-json", "execution-denied"].includes(output.type);
      const note = isError ? calls.correctionOn(id) : calls.noteOn(id);
      return note ? { ...part, output: annotated(output, note) } : part;
    });
    return { ...message, content };
  });
  return { ...params, prompt };
}

function annotated(output: Output, note: string): Output {
  switch (output.type) {
    case "content":
      return { ...output, value: [{ type: "text", text: note }, ...output.value] };
    case "text":
    case "error-text":
      return { ...output, value: `${note}\n${output.value}` };
    case "json":
    case "error-json":
      return { ...output, value: { note, result: output.value } };
    case "execution-denied":
      return { ...output, reason: `${note}\n${output.reason ?? "Denied."}` };
  }
}
