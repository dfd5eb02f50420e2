import { Conversation, type Step } from "@onceward-dev/agent-guard";
import type { AgentInputItem, FunctionCallResultItem, ModelRequest } from "@openai/agents";
import { unboxed } from "./malformed-arguments.ts";

/** Who asks, and in which turn of the runner's loop. A runner with `tracingDisabled` does not count its turns here. */
export function askerOf(request: ModelRequest): { name: string | undefined; turn: number | undefined } {
  // The request's span is the one place where the SDK shows a model its agent. It is there with tracing off too.
  type SpanData = { name?: string; agent_name?: string; turn?: number };
  const data = (request as { _internal?: { tracingParent?: { spanData?: SpanData } } })._internal?.tracingParent
    ?.spanData;
  return { name: data?.agent_name ?? data?.name, turn: data?.turn };
}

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
  const earlierTurns = items.slice(0, items.findLastIndex((item) => "role" in item && item.role === "user") + 1);
  conversation.identify("last-reply", earlierTurns.findLast((item) => "role" in item && item.role === "assistant")?.id);
  return conversation;
}

/** What the provider is sent: its own ids and arguments, and the guard's notes. The host keeps each tool's own output. */
export function forProvider(
  request: ModelRequest,
  step: Step<unknown>,
  noteOn: (id: string) => string | undefined,
): ModelRequest {
  if (typeof request.input === "string") return request;
  const input = request.input.map((item) => {
    if (item.type !== "function_call" && item.type !== "function_call_result") return item;
    const callId = step.providerId(item.callId);
    if (item.type === "function_call") return { ...item, callId, arguments: unboxed(item.arguments) };
    // A program that called the tool parses its output.
    const note = item.caller?.type === "program" ? undefined : noteOn(item.callId);
    return { ...item, callId, output: note ? annotated(item.output, note) : item.output };
  });
  return { ...request, input };
}

function annotated(output: FunctionCallResultItem["output"], note: string): FunctionCallResultItem["output"] {
  if (typeof output === "string") return `${note}\n${output}`;
  if (Array.isArray(output)) return [{ type: "input_text", text: note }, ...output];
  return output.type === "text" ? { ...output, text: `${note}\n${output.text}` } : output;
}
