import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";

// The agent's router knows a call for a structured response by this prefix, and ends the run at it.
const isAttempt = ({ name }: { name: string }) => name.startsWith("extract-");

/** An attempt at a structured response that reaches middleware as a plain message is one that the schema refused. */
export function isFailedAttempt(answer: unknown, request: { responseFormat?: unknown }): boolean {
  return Boolean(request.responseFormat) && AIMessage.isInstance(answer) && (answer.tool_calls ?? []).some(isAttempt);
}

/** LangChain asks again from inside its model call, which a replay skips. */
export function retryAfter(attempt: AIMessage): Command {
  const content = "The response does not fit its schema. Give exactly one that does.";
  const refusals = (attempt.tool_calls ?? []).map(({ id = "" }) => new ToolMessage({ content, tool_call_id: id }));
  return new Command({ update: { messages: [attempt, ...refusals] }, goto: "model_request" });
}
