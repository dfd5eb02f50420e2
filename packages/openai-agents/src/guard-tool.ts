import { type Tool as CoreTool, OncewardError, type OutcomeError } from "@onceward/core";
import type { AgentGuard, NativeTool } from "@onceward-dev/agent-guard";
import { type FunctionTool, RunContext, type Tool, tool } from "@openai/agents";
import { type Definition, definitionOf } from "./tool.ts";

type Details = Parameters<FunctionTool["invoke"]>[2];

export function nativeTool(built: Tool<never>): NativeTool {
  const { name } = built;
  if (built.type !== "function") return { name, obstacle: "it is not a function tool" };
  const definition = definitionOf(built);
  if (!definition) return { name, obstacle: "it is not as the `tool` of @onceward/openai-agents made it" };
  return {
    name,
    timeoutMs: built.timeoutMs,
    execute: (args, { signal }) => definition.execute(args as string, new RunContext(), { signal }),
  };
}

/** The tool built anew, with its `execute` behind the journal. */
export function guardTool(
  agent: AgentGuard<unknown>,
  core: CoreTool,
  built: FunctionTool,
  definition: Definition,
): FunctionTool {
  // The SDK's timeout lets the work go on while the model retries, so core keeps the time.
  const untimed = { ...definition, name: built.name, timeoutMs: undefined };
  const parser = tool({ ...untimed, outputSchema: undefined, errorFunction: null, execute: (parsed) => parsed });

  async function invoke(context: RunContext, input: string, details: Details) {
    const id = details?.toolCall?.callId;
    let halt: { error: unknown } | undefined;
    let refusal: OutcomeError | undefined;

    async function execute(parsed: unknown, _context: unknown, inner: Details) {
      if (id === undefined)
        throw new OncewardError("invalid-request", "A guarded tool needs a call id. Let an agent call it.");
      const call = { id, tool: core, parsed, received: JSON.parse(input), signal: details?.signal };
      const answer = await agent.calls.run(call, (args, { signal }) =>
        definition.execute(args as string, context, withSignal(inner, signal)),
      );
      if (answer.is === "result") return answer.result;
      if (answer.is === "halt") halt = answer;
      else refusal = answer.error;
      throw answer.error;
    }

    // The SDK's default hides an error's text from the model. That suits a tool's own errors, but not a refusal.
    const { errorFunction, outputSchema } = definition;
    const hasDefault = errorFunction === undefined && outputSchema === undefined;
    const output = tool({
      ...untimed,
      execute,
      errorFunction: errorFunction && ((...failure) => (halt ? Promise.reject(halt.error) : errorFunction(...failure))),
    }).invoke(context, input, details);

    await output.catch(() => {});
    if (!halt) return hasDefault && refusal && !isToolsOwn(refusal) ? `Error: ${refusal.message}` : output;
    // A throw aborts the other calls of this step, and would cancel those that have yet to start.
    await agent.calls.settled();
    throw halt.error;
  }

  // As `invoke` is not the SDK's, this gets the arguments unparsed. With parsed ones, the SDK would refuse a Date.
  async function needsApproval(context: RunContext, received: unknown, id?: string) {
    const [parsing] = await Promise.allSettled([parser.invoke(context, JSON.stringify(received))]);
    if (parsing.status === "rejected" || id === undefined) return false;
    const parsed = parsing.value;
    return (
      (await agent.calls.approvalFor({ id, tool: core, received, parsed })) !== undefined ||
      built.needsApproval(context, parsed, id)
    );
  }

  return { ...built, parameters: agent.mark(built.parameters), timeoutMs: undefined, invoke, needsApproval };
}

function isToolsOwn({ outcome }: OutcomeError): boolean {
  return outcome.status === "failed" && outcome.error.code !== "invalid-arguments";
}

// The SDK keeps a nested run's configuration in properties that a spread would lose.
function withSignal(details: Details, signal: AbortSignal): Details {
  return Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(details), signal: { value: signal, enumerable: true } },
  );
}
