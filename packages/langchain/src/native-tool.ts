import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { StructuredTool, ToolRunnableConfig } from "@langchain/core/tools";
import { Validator } from "@langchain/core/utils/json_schema";
import { interopParseAsync, isInteropZodSchema } from "@langchain/core/utils/types";
import { NotAppliedError } from "@onceward/core";
import { type NativeTool, PAUSED } from "@onceward-dev/agent-guard";
import { isErrorResult, toStored } from "./stored-result.ts";

export type Manager = CallbackManagerForToolRun | undefined;

/** The method that every `StructuredTool` implements. It gets the arguments once they are parsed. */
export interface Implementation {
  _call(args: unknown, manager: Manager, config: ToolRunnableConfig): Promise<unknown>;
}

export function nameOf(tool: object): string {
  const { name, type, function: described } = tool as { name?: string; type?: string; function?: { name?: string } };
  return String(name ?? described?.name ?? type ?? Object.keys(tool)[0]);
}

export function nativeTool(tool: object, interruptsFirst: boolean): NativeTool {
  const name = nameOf(tool);
  if (!("_call" in tool)) return { name, obstacle: "it is not a StructuredTool, such as `tool()` makes" };
  const { metadata, schema } = tool as unknown as StructuredTool;
  return {
    name,
    // Where @langchain/mcp-adapters keeps them.
    hints: metadata?.annotations as object | undefined,
    isError: isErrorResult,
    parse: (args) => parse(schema, args),
    async execute(args, { toolCallId: id, signal }) {
      // With no graph around it, it could only fail. The agent takes it up again.
      if (interruptsFirst) throw new NotAppliedError(PAUSED);
      const config = { signal, toolCallId: id, toolCall: { id, name, args: args as object } };
      return toStored(await runNative(tool, args, undefined, config as ToolRunnableConfig), id);
    },
  };
}

function parse(schema: StructuredTool["schema"], args: unknown): unknown {
  if (isInteropZodSchema(schema)) return interopParseAsync(schema, args);
  const { valid, errors } = new Validator(schema as object).validate(args);
  if (!valid) throw new Error(errors.map(({ error }) => error).join(" "));
  return args;
}

export async function runNative(tool: object, args: unknown, manager: Manager, config: ToolRunnableConfig) {
  const output = await callPatiently(tool as Implementation, args, manager, config);
  if (!(Symbol.asyncIterator in Object(output))) return output;
  // A streaming tool's work happens as it is iterated, and its result is what it returns.
  const events = (output as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  let event = await events.next();
  for (; !event.done; event = await events.next()) await manager?.handleToolEvent(event.value);
  return event.value as unknown;
}

/**
 * The wrapper that `tool()` makes gives up at an abort and drops what the tool then returns, which would leave every
 * stopped write unknown. It fills the tool's config from the ambient one, so a signal that is only there gets past it.
 */
function callPatiently(tool: Implementation, args: unknown, manager: Manager, config: ToolRunnableConfig) {
  if (!String((tool as { func?: unknown }).func).includes("runWithConfig")) return tool._call(args, manager, config);
  const { signal, ...rest } = config;
  return AsyncLocalStorageProviderSingleton.runWithConfig({ signal }, () => tool._call(args, manager, rest));
}
