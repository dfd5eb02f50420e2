import type { NativeTool } from "@onceward-dev/agent-guard";
import { asSchema, type Experimental_ToolCallerTool, type Tool, type ToolSet } from "ai";
import { finalOutput } from "./tool-output.ts";

/** How a tool such as code mode calls other tools, if it does. */
export function callerOf(tool: Tool) {
  return (tool as Partial<Experimental_ToolCallerTool>).experimental_toolCaller;
}

/** `approvals` are the host's own rules, by tool name. */
export function nativeTools(tools: ToolSet, approvals: object = {}): NativeTool[] {
  return Object.entries(tools).map(([name, tool]): NativeTool => {
    if (!tool.execute) return { name, obstacle: "it has no `execute`, so the provider or the client runs it" };
    if (callerOf(tool)) return { name, obstacle: "it calls other tools, and each of those calls is guarded by itself" };
    // The SDK's MCP client marks its tools so.
    const mcp = tool.metadata?.clientName !== undefined || "_meta" in tool ? (tool.metadata ?? {}) : undefined;
    return {
      name,
      checked: Boolean(tool.needsApproval || Object.hasOwn(approvals, name)),
      hints: mcp?.annotations as Record<string, unknown> | undefined,
      isError: mcp && ((result) => Object(result).isError === true),
      parse: (args) => parseInput(tool, args),
      execute: (args, { toolCallId, signal }) =>
        finalOutput(tool.execute?.(args, { toolCallId, messages: [], abortSignal: signal, context: undefined })),
    };
  });
}

export async function parseInput(tool: Tool, input: unknown): Promise<unknown> {
  const validated = await asSchema(tool.inputSchema).validate?.(input);
  if (!validated) return input;
  if (validated.success) return validated.value;
  throw validated.error;
}
