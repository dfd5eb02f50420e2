import { Conversation } from "@onceward-dev/agent-guard";
import type { AgentInputItem, FunctionCallResultItem, ModelRequest } from "@openai/agents";

export function conversationOf({ input, previousResponseId, conversationId }: ModelRequest): Conversation {
  const conversation = new Conversation();
  conversation.say("provider", previousResponseId ?? conversationId ?? "");
  const items: AgentInputItem[] = typeof input === "string" ? [{ role: "user", content: input }] : input;
  for (const item of items) {
    if (item.type === "function_call") conversation.call(item.callId);
    else if (item.type === "function_call_result") conversation.answer(item.callId);
    else if (!("role" in item)) conversation.say("item", `${item.type} ${"callId" in item ? item.callId : ""}`);
    else if (item.role === "system") continue;
    else if (typeof item.content === "string") conversation.say(item.role, item.content);
    else for (const part of item.content) conversation.say(item.role, "text" in part ? part.text : part);
  }
  return conversation;
}

/** Notes go to the model alone, so that the host still gets each tool's output in the tool's own type. */
export function withNotes(request: ModelRequest, noteOn: (id: string) => string | undefined): ModelRequest {
  if (typeof request.input === "string") return request;
  const input = request.input.map((item) => {
    // A program that called the tool parses its output.
    if (item.type !== "function_call_result" || item.caller?.type === "program") return item;
    const note = noteOn(item.callId);
    return note ? { ...item, output: annotated(item.output, note) } : item;
  });
  return { ...request, input };
}

function annotated(output: FunctionCallResultItem["output"], note: string): FunctionCallResultItem["output"] {
  if (typeof output === "string") return `${note}\n${output}`;
  if (Array.isArray(output)) return [{ type: "input_text", text: note }, ...output];
  return output.type === "text" ? { ...output, text: `${note}\n${output.text}` } : output;
}
