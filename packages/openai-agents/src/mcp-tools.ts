import { misconfigured } from "@onceward-dev/agent-guard";
import { type FunctionTool, type MCPServer, mcpToFunctionTool, RunContext } from "@openai/agents";
import { type Definition, withDefinition } from "./tool.ts";

type Listed = Awaited<ReturnType<MCPServer["listTools"]>>[number] & { annotations?: object };

/** Holds the output of a call that the server answered with `isError`, which the SDK's output alone does not show. */
const ERROR = "onceward:mcp-error";

export const isMcpError = (result: unknown) => ERROR in Object(result);
export const mcpOutputOf = (result: unknown): unknown => (isMcpError(result) ? Object(result)[ERROR] : result);

/**
 * The tools of a connected MCP server, for `guard`. Use them in place of the agent's `mcpServers`, whose tools the
 * guard cannot reach. Each keeps the server's annotations, guardrails and `errorFunction`.
 *
 * @example
 * const agent = new Agent({ name: "Files", ...guard(trajectory, { model, tools: await mcpTools(server) }) });
 */
export async function mcpTools(server: MCPServer, { convertSchemasToStrict = false } = {}): Promise<FunctionTool[]> {
  const { toolFilter: filter, errorFunction, name: serverName } = server;
  if (server.customDataExtractor) {
    throw misconfigured(`A replay could not run the \`customDataExtractor\` of "${serverName}". Remove it.`);
  }
  const listed: Listed[] = await server.listTools();
  const { allowedToolNames: allowed = [], blockedToolNames: blocked = [] } = typeof filter === "object" ? filter : {};
  return listed
    .filter(({ name }) => (allowed.length === 0 || allowed.includes(name)) && !blocked.includes(name))
    .map((each) => {
      const built = mcpToFunctionTool(each, server, convertSchemasToStrict) as unknown as FunctionTool;
      if (typeof filter === "function") {
        built.isEnabled = (runContext, agent) => filter({ runContext, agent, serverName }, each);
      }
      const call: Definition["execute"] = (args, context, details) => callServer(server, each, args, context, details);
      return withDefinition(built, {
        description: built.description,
        parameters: built.parameters,
        strict: built.strict,
        errorFunction: errorFunction && ((context: RunContext, error: unknown) => errorFunction({ context, error })),
        execute: async (...input: Parameters<typeof call>) => mcpOutputOf(await call(...input)),
        mcp: { hints: each.annotations, call },
      } as unknown as Definition);
    });
}

/** Goes through the SDK's own tool for the server, so that the output is the same, with its errors left to throw. */
async function callServer(
  server: MCPServer,
  listed: Listed,
  ...[args, context = new RunContext(), details]: Parameters<Definition["execute"]>
): Promise<unknown> {
  let isError = false;
  const watched = new Proxy(server, {
    get(_, name) {
      const member = name === "errorFunction" ? null : Reflect.get(server, name);
      if (typeof member !== "function" || (name !== "callTool" && name !== "callToolResult")) return member;
      return async (...request: unknown[]) => {
        const result = await member.apply(server, request);
        isError = result?.isError === true;
        return result;
      };
    },
  });
  const output = await mcpToFunctionTool(listed, watched, false).invoke(context, JSON.stringify(args), details);
  return isError ? { [ERROR]: output } : output;
}
