import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import type { ModelStep } from "./model-step.ts";
import { stored } from "./reply.ts";

// The agent's router knows a call for a structured response by this prefix, and ends the run at it.
const isAttempt = ({ name }: { name: string }) => name.startsWith("extract-");

/** An attempt at a structured response that reaches middleware as a plain message is one that the schema refused. */
export function isFailedAttempt(answer: unknown, request: { responseFormat?: unknown }): answer is AIMessage {
  return Boolean(request.responseFormat) && AIMessage.isInstance(answer) && (answer.tool_calls ?? []).some(isAttempt);
}

const unrecorded = new WeakMap<BaseMessage, ModelStep>();

/** If every attempt fails, a retry must not meet them all again. So one is recorded only once a good reply follows it. */
export function deferAttempt(attempt: AIMessage, step: ModelStep): void {
  unrecorded.set(attempt, step);
}

export async function recordAttempts(messages: BaseMessage[]): Promise<void> {
  for (const [index, message] of messages.entries()) {
    const step = unrecorded.get(message);
    if (!step) continue;
    const refusals = messages.slice(index + 1, index + 2).filter(ToolMessage.isInstance);
    await step.record({ message: stored(message), refusals: refusals.map(stored) });
    unrecorded.delete(message);
  }
}

/** LangChain asks again from inside its model call, which a replay skips. The first release kept no refusals. */
export function retryAfter(attempt: AIMessage, kept: BaseMessage[] | undefined): Command {
  const content = "The response does not fit its schema. Give exactly one that does.";
  const refusals =
    kept ?? (attempt.tool_calls ?? []).map(({ id = "" }) => new ToolMessage({ content, tool_call_id: id }));
  return new Command({ update: { messages: [attempt, ...refusals] }, goto: "model_request" });
}
