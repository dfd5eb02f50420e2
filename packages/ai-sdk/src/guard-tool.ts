import { isDeepStrictEqual, types } from "node:util";
import type { Tool as CoreTool } from "@onceward/core";
import type { AgentGuard, NativeTool } from "@onceward-dev/agent-guard";
import type { SingleToolApprovalFunction, Tool, ToolExecutionOptions, ToolSet } from "ai";
import { nativeCall } from "./native-call.ts";
import type { Reply } from "./reply.ts";

type Options = ToolExecutionOptions<unknown>;
type Report = (preliminary: unknown) => void;

export function nativeTools(tools: ToolSet): NativeTool[] {
  return Object.entries(tools).map(([name, tool]): NativeTool => {
    if (!tool.execute) return { name, obstacle: "it has no `execute`, so the provider or the client runs it" };
    return {
      name,
      execute: (args, { toolCallId, signal }) =>
        finalOutput(tool, args, { toolCallId, messages: [], abortSignal: signal, context: undefined }),
    };
  });
}

/** The tool with its `execute` behind the journal, and its entry for `toolApproval`. */
export function guardTool(agent: AgentGuard<Reply>, core: CoreTool, native: Tool) {
  async function execute(input: unknown, options: Options, report?: Report): Promise<unknown> {
    const call = nativeCall(agent, core, input, options);
    const answer = await agent.calls.run({ ...(await call), signal: options.abortSignal }, (args, { signal }) =>
      finalOutput(native, args, { ...options, abortSignal: signal }, report),
    );
    // The SDK makes any throw a tool error, so it is the model's middleware that stops the loop on a halt.
    if (answer.is !== "result") throw answer.error;
    return answer.result;
  }

  const tool = {
    ...native,
    ...(native.type === "provider"
      ? { args: agent.mark(native.args) }
      : { providerOptions: agent.mark(native.providerOptions) }),
    execute: (input: unknown, options: Options) =>
      types.isGeneratorFunction(native.execute)
        ? withProgress((report) => execute(input, options, report))
        : execute(input, options),
  } as Tool;

  const { toModelOutput, needsApproval } = native;
  if (toModelOutput) {
    // A result that was not kept is undefined, which the tool's own conversion does not expect.
    tool.toModelOutput = (result) =>
      result.output === undefined && agent.calls.noteOn(result.toolCallId)
        ? { type: "json", value: null }
        : toModelOutput(result);
  }

  const approval: SingleToolApprovalFunction<unknown, unknown, unknown> = async (input, options) => {
    const { toolCallId, messages, toolContext: context } = options;
    const request = await agent.calls.approvalFor(await nativeCall(agent, core, input, options));
    if (request) return { type: "user-approval", reason: request.reason };
    // An entry in `toolApproval` hides the tool's own `needsApproval` from the SDK.
    const asks =
      typeof needsApproval === "function"
        ? await needsApproval(input, { toolCallId, messages, context })
        : needsApproval;
    return asks ? "user-approval" : "not-applicable";
  };
  return { tool, approval };
}

/** A streaming tool's work happens as it is iterated, and its result is the last thing that it yields. */
async function finalOutput(tool: Tool, args: unknown, options: Options, report?: Report): Promise<unknown> {
  const returned = tool.execute?.(args, options);
  if (!(Symbol.asyncIterator in Object(returned))) return returned;
  let last: unknown;
  for await (last of returned) report?.(last);
  return last;
}

async function* withProgress(run: (report: Report) => Promise<unknown>): AsyncIterable<unknown> {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  // A write is refused once the reader has left, and the tool must still run to its end.
  const result = run((output) => void writer.write(output).catch(() => {}));
  result.finally(() => writer.close()).catch(() => {});
  let last: unknown;
  for await (last of readable) yield last;
  if (!isDeepStrictEqual(await result, last)) yield await result;
}
