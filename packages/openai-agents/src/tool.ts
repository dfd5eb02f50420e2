import {
  type FunctionTool,
  tool as sdkTool,
  type Tool,
  type ToolInputParameters,
  type ToolOptions,
  type ToolOutputSchema,
  type UnknownContext,
} from "@openai/agents";

/** What a tool was built from, with its types forgotten. */
export type Definition = ToolOptions<undefined> & {
  /** What an MCP server says of the tool, and how to call it so that an error result can be told. */
  mcp?: { hints: object | undefined; call: ToolOptions<undefined>["execute"] };
};

// A property, since `toolNamespace` copies tools.
const DEFINITION = Symbol.for("onceward.openai-agents.definition");

/**
 * The SDK's `tool`, with the same options and the same result, which also keeps its `execute` for `guard` to find.
 * The SDK's own hides it behind an `invoke` that turns errors into text, so a failed write would look like a success.
 *
 * @example
 * const refund = tool({ name: "refund", description: "Refunds an order", parameters, execute });
 */
export function tool<
  Parameters extends ToolInputParameters = undefined,
  Context = UnknownContext,
  Result = string,
  OutputSchema extends ToolOutputSchema | undefined = undefined,
  const Name extends string = string,
>(
  options: ToolOptions<Parameters, Context, OutputSchema> & { name?: Name },
): ReturnType<typeof sdkTool<Parameters, Context, Result, OutputSchema>> & { name: Name } {
  const built = sdkTool<Parameters, Context, Result, OutputSchema>(options);
  return withDefinition(Object.assign(built, { name: built.name as Name }), options as Definition);
}

export function withDefinition<Built extends { invoke: unknown }>(built: Built, options: Definition): Built {
  return Object.assign(built, { [DEFINITION]: { options, invoke: built.invoke } });
}

/** Nothing for a copy with another `invoke`, as guarding the definition would silently drop what that adds. */
export function definitionOf(built: Tool<never>): Definition | undefined {
  const kept = (built as { [DEFINITION]?: { options: Definition; invoke: unknown } })[DEFINITION];
  return kept?.invoke === (built as FunctionTool).invoke ? kept?.options : undefined;
}
