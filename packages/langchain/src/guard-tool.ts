import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { StructuredTool, ToolRunnableConfig } from "@langchain/core/tools";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { NotAppliedError, OncewardError, type Tool } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { type Answer, misconfigured, PAUSED, toolsOwnError } from "@onceward-dev/agent-guard";
import { isCutOff } from "./cut-off.ts";
import { halt } from "./halt.ts";
import type { RunOf } from "./invocation.ts";
import { type Implementation, type Manager, runNative } from "./native-tool.ts";
import { lastMessageOf } from "./reply.ts";
import { fromStored, toStored } from "./stored-result.ts";

const CUT_OFF = "The arguments were cut off or are not JSON, so the tool did not run. Send the call again.";
const INTERRUPTED =
  "A write called interrupt(), and may have had an effect. If it never has one before that, set its `interruptsFirst`. Otherwise name it in `unguarded`.";

/** Guards the tool itself and not `wrapToolCall`, where a retry middleware further in could repeat it unseen. */
export function guardTool(runOf: RunOf, core: Tool, native: StructuredTool, interruptsFirst: boolean): StructuredTool {
  const mayInterrupt = interruptsFirst || !isWrite(core.effect);
  const asOutput = (content: unknown) =>
    native.responseFormat === "content_and_artifact" ? [content, undefined] : content;
  // Thrown, it would reject the whole run if the agent has any `wrapToolCall` middleware.
  const refusal = (id: string, reason: string) =>
    asOutput(new ToolMessage({ status: "error", content: `Error: ${reason}`, tool_call_id: id, name: core.name }));

  async function answerTo(id: string, parsed: unknown, manager: Manager, config: ToolRunnableConfig) {
    const run = runOf(config);
    const received = config.toolCall?.args;
    const reply = await run.steps.replyBehind(id);
    if (!reply) {
      throw new OncewardError(
        "unknown-call",
        `No reply of this run holds the call ${JSON.stringify(id)}. Ask the \`model\` that guard() returns, and resume under the run id that paused. For a call that no model made, use core's callTool.`,
      );
    }
    if (isCutOff(lastMessageOf(reply), id, received) && !(await run.calls.find(id))?.attempts.length) return undefined;
    const live: { output?: unknown; interrupt?: unknown } = {};
    const call = { id, tool: core, received, parsed, signal: config.signal, retriesRead: true };
    const answer: Answer = await run.calls.run(call, async (args, { signal }) => {
      live.output = await runNative(native, args, manager, { ...config, signal }).catch((error) => {
        if (!isGraphBubbleUp(error)) throw error;
        if (!mayInterrupt) throw misconfigured(INTERRUPTED);
        live.interrupt = error;
        throw new NotAppliedError(PAUSED);
      });
      return toStored(live.output, id);
    });
    if (answer.is === "halt") throw answer.error;
    return { answer, live };
  }

  const _call: Implementation["_call"] = async (parsed, manager, config) => {
    const { id, name } = config.toolCall ?? {};
    // A tool that passes its config on to another one passes on its own call too.
    if (!id || name !== native.name) {
      const advice = "Invoke it with a tool call, or invoke the original from inside another guarded tool.";
      return halt(
        new OncewardError("invalid-request", `The guarded tool "${core.name}" needs a call id. ${advice}`),
        config,
      );
    }
    const answered = await answerTo(id, parsed, manager, config).catch((error) => halt(error, config));
    if (!answered) return refusal(id, CUT_OFF);
    const { answer, live } = answered;
    if (answer.is === "error") {
      if (live.interrupt) throw live.interrupt;
      const own = toolsOwnError(answer.error);
      if (own) throw own.thrown;
      return refusal(id, answer.error.message);
    }
    if (!answer.replayed) return live.output;
    return answer.result === undefined ? asOutput("") : fromStored(answer.result, id, messagesIn(config));
  };
  return Object.create(native, { _call: { value: _call } });
}

/** An unguarded tool may hold a guarded agent, whose steps belong to this call and whose halts must stop this graph. */
export function encloseTool(runOf: RunOf, native: StructuredTool): StructuredTool {
  const _call: Implementation["_call"] = async (parsed, manager, config) => {
    const work = () => (native as unknown as Implementation)._call(parsed, manager, config);
    const id = config?.toolCall?.id;
    if (!id) return work();
    let own: { error: unknown } | undefined;
    try {
      return await runOf(config).calls.enclose(id, async () => {
        const [ending] = await Promise.allSettled([work()]);
        if (ending.status === "fulfilled") return ending.value;
        own = { error: ending.reason };
        throw ending.reason;
      });
    } catch (error) {
      if (own && (own.error === error || isGraphBubbleUp(own.error))) throw own.error;
      return halt(error, config);
    }
  };
  return Object.create(native, { _call: { value: _call } });
}

function messagesIn(config: ToolRunnableConfig): BaseMessage[] {
  const { state } = config as { state?: BaseMessage[] | { messages?: BaseMessage[] } };
  return (Array.isArray(state) ? state : state?.messages) ?? [];
}
