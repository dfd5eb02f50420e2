import type { NativeTool } from "@onceward-dev/agent-guard";
import { type FunctionTool, RunContext, type Tool, tool } from "@openai/agents";
import { isMcpError } from "./mcp-tools.ts";
import { type Definition, definitionOf } from "./tool.ts";

export function nativeTool(built: Tool<never>): NativeTool {
  const { name } = built;
  if (built.type !== "function") return { name, obstacle: "it is not a function tool" };
  const definition = definitionOf(built);
  if (!definition) {
    return { name, obstacle: "it is not as the `tool` or `mcpTools` of @onceward/openai-agents made it" };
  }
  const execute = definition.mcp?.call ?? definition.execute;
  const parse = parserOf(built as FunctionTool, definition);
  return {
    name,
    timeoutMs: built.timeoutMs,
    checked: Boolean(definition.needsApproval) || Boolean(built.inputGuardrails?.length),
    hints: definition.mcp?.hints,
    isError: definition.mcp && isMcpError,
    parse: (args) => parse(JSON.stringify(args)),
    execute: (args, { signal }) => execute(args as string, new RunContext(), { signal }),
  };
}

/** The tool's own parser, which the SDK gives out only as part of a tool. */
export function parserOf(
  { name }: FunctionTool,
  { parameters, strict }: Definition,
): (input: string) => Promise<unknown> {
  const options = {
    name,
    description: "",
    parameters,
    strict,
    errorFunction: null,
    execute: (parsed: unknown) => parsed,
  };
  const parser = tool(options as Definition);
  return (input) => parser.invoke(new RunContext(), input);
}
