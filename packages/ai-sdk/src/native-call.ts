import { isDeepStrictEqual } from "node:util";
import { OncewardError, type Tool } from "@onceward/core";
import type { AgentGuard, NativeCall } from "@onceward-dev/agent-guard";
import type { ModelMessage } from "ai";
import { isClientCall, type Reply } from "./reply.ts";

/** The SDK hands over parsed input only, so what the model wrote is taken from the recorded reply. */
export async function nativeCall(
  agent: AgentGuard<Reply>,
  tool: Tool,
  parsed: unknown,
  { toolCallId: id, messages }: { toolCallId: string; messages: ModelMessage[] },
): Promise<NativeCall> {
  const written = (await agent.steps.replyBehind(id))?.content
    .filter(isClientCall)
    .find((call) => call.toolCallId === id);
  const call = { id, tool, parsed, received: written ? parseOr(written.input, parsed) : parsed };
  if (!isInHistory(id, messages)) return call;

  // After an approval pause the SDK takes the call from the history, which a client may have written.
  if (!written) {
    throw new OncewardError(
      "unknown-call",
      `The history holds a call ${JSON.stringify(id)} that the model did not make in this run. Resume under the run id that paused.`,
    );
  }
  const stored = await agent.calls.find(id);
  const isEdited = stored && !isDeepStrictEqual(stored.args, JSON.parse(JSON.stringify(parsed)));
  // Sealed as they are, edited arguments end in a conflict.
  return isEdited ? { ...call, received: { edited: parsed } } : call;
}

function isInHistory(id: string, messages: ModelMessage[]): boolean {
  return messages.some(
    ({ content }) =>
      Array.isArray(content) && content.some((part) => part.type === "tool-call" && part.toolCallId === id),
  );
}

// What is not JSON has been through `repairToolCall`, or is the empty input of a tool with no arguments.
function parseOr(text: string, repaired: unknown): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return repaired;
  }
}
