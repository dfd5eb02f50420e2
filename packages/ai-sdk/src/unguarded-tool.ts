import { AsyncResource } from "node:async_hooks";
import { misconfigured } from "@onceward-dev/agent-guard";
import { experimental_toolCaller, type Tool, type ToolExecutionOptions, type ToolSet } from "ai";
import type { Invocation } from "./invocation.ts";
import { callerOf } from "./native-tools.ts";
import { finalOutput, isStreamed, withProgress } from "./tool-output.ts";

type Execute = (input: unknown, options: ToolExecutionOptions<unknown>) => unknown;

/** An unguarded tool may hold guarded calls: a subagent's, or those of a script. Their halt must halt its own loop. */
export function unguardedTool(invocation: Invocation, native: Tool): Tool {
  const caller = callerOf(native);
  if (!native.execute || caller?.type === "provider") return native;
  const tool = { ...native, execute: enclosed(invocation, native.execute.bind(native)) } as Tool;
  if (!caller) return tool;

  function bind(tools: ToolSet): Tool {
    const stranger = Object.entries(tools).find(([name, each]) => isStranger(invocation, name, each));
    if (stranger) {
      throw misconfigured(
        `A script may call "${stranger[0]}", which is not guarded. Use the tools that guard() returns, or name it in \`unguarded\`.`,
      );
    }
    const { bind: bindTools } = caller as { bind(tools: ToolSet): Tool };
    const execute: Execute = (input, options) => bindTools(inThisContext(tools)).execute?.(input, options);
    return { ...bindTools(tools), execute: enclosed(invocation, execute) } as Tool;
  }
  return experimental_toolCaller(tool, { ...caller, bind });
}

function isStranger({ agent, unguarded }: Invocation, name: string, tool: Tool): boolean {
  return !unguarded.includes(name) && !agent.isMarked(tool.type === "provider" ? tool.args : tool.providerOptions);
}

function enclosed({ run }: Invocation, execute: Execute): Execute {
  return (input, options) => {
    let returned: unknown;
    const { result, outputs } = withProgress((report) =>
      run.calls.enclose(options.toolCallId, () => {
        returned = execute(input, options);
        return finalOutput(returned, report);
      }),
    );
    return isStreamed(returned) ? outputs() : result;
  };
}

/** A sandbox calls back from a worker's messages, which have lost the asynchronous context of the call. */
function inThisContext(tools: ToolSet): ToolSet {
  const bound = Object.entries(tools).map(([name, tool]) => [
    name,
    tool.execute ? { ...tool, execute: AsyncResource.bind(tool.execute) } : tool,
  ]);
  return Object.fromEntries(bound);
}
