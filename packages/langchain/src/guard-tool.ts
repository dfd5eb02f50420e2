import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { ToolMessage } from "@langchain/core/messages";
import type { ClientTool, ServerTool, StructuredTool, ToolRunnableConfig } from "@langchain/core/tools";
import { GraphInterrupt, GraphValueError, interrupt, isGraphBubbleUp } from "@langchain/langgraph";
import { OncewardError, OutcomeError, type Tool } from "@onceward/core";
import { type AgentGuard, misconfigured, type NativeTool } from "@onceward-dev/agent-guard";
import { fromStored, toStored } from "./stored-result.ts";

type Manager = CallbackManagerForToolRun | undefined;

/** The method that every `StructuredTool` implements. It gets the arguments once they are parsed. */
interface Implementation {
  _call(args: unknown, manager: Manager, config: ToolRunnableConfig): Promise<unknown>;
}

export function nameOf(tool: ClientTool | ServerTool): string {
  return String(tool.name ?? (tool as ServerTool).type ?? Object.keys(tool)[0]);
}

export function nativeTool(tool: ClientTool | ServerTool): NativeTool {
  const name = nameOf(tool);
  if (!("_call" in tool)) return { name, obstacle: "it is not a StructuredTool, such as `tool()` makes" };
  return {
    name,
    execute: (args, { toolCallId: id, signal }) =>
      run(tool, args, undefined, {
        signal,
        toolCallId: id,
        toolCall: { id, name, args: args as object },
      } as ToolRunnableConfig),
  };
}

/** Guards the tool itself and not `wrapToolCall`, where a retry middleware further in could repeat it unseen. */
export function guardTool(agent: AgentGuard<unknown>, core: Tool, native: StructuredTool): StructuredTool {
  const asOutput = (content: unknown) =>
    native.responseFormat === "content_and_artifact" ? [content, undefined] : content;

  const _call: Implementation["_call"] = async (parsed, manager, config) => {
    const { id, args: received } = config.toolCall ?? {};
    if (!id) throw new OncewardError("invalid-request", "A guarded tool needs a call id. Invoke it with a tool call.");
    // A `middleware` option after the spread replaces the guard's, and nothing else would show that replay is off.
    if (!(await agent.steps.replyBehind(id))) {
      throw new OncewardError(
        "unknown-call",
        `No reply of this run holds the call ${JSON.stringify(id)}. Keep the \`middleware\` that guard() returns, and resume under the run id that paused.`,
      );
    }
    const answer = await agent.calls.run(
      { id, tool: core, received, parsed, signal: config.signal },
      (args, { signal }) => run(native, args, manager, { ...config, signal }),
    );
    if (answer.is === "halt") halt(answer.error);
    if (answer.is === "result") return answer.result === undefined ? asOutput("") : fromStored(answer.result, id);
    // Thrown, it would reject the whole run if the agent has any `wrapToolCall` middleware.
    return asOutput(
      new ToolMessage({
        status: "error",
        content: `Error: ${answer.error.message}`,
        tool_call_id: id,
        name: core.name,
      }),
    );
  };
  return Object.create(native, { _call: { value: _call } });
}

async function run(tool: object, args: unknown, manager: Manager, config: ToolRunnableConfig): Promise<unknown> {
  try {
    let output = await (tool as Implementation)._call(args, manager, config);
    if (Symbol.asyncIterator in Object(output)) {
      // A streaming tool's work happens as it is iterated, and its result is what it returns.
      const events = (output as AsyncIterable<unknown>)[Symbol.asyncIterator]();
      let event = await events.next();
      for (; !event.done; event = await events.next()) await manager?.handleToolEvent(event.value);
      output = event.value;
    }
    return toStored(output, config.toolCall?.id);
  } catch (error) {
    if (!isGraphBubbleUp(error)) throw error;
    throw misconfigured(
      "A guarded tool cannot interrupt the graph. Let policy require approval, or name it in `unguarded`.",
    );
  }
}

/** An interrupt lets sibling calls finish, and passes through retry middleware, where a throw would do neither. */
function halt(reason: unknown): never {
  if (!(reason instanceof OutcomeError)) throw reason;
  try {
    // Each earlier resume makes `interrupt` return once. Only the journal can let the call go on, so all are ignored.
    for (;;) interrupt(reason.outcome);
  } catch (error) {
    const hasNoCheckpointer = error instanceof GraphValueError && error.lc_error_code === "MISSING_CHECKPOINTER";
    throw hasNoCheckpointer ? new GraphInterrupt([{ id: reason.outcome.toolCallId, value: reason.outcome }]) : error;
  }
}
