import { isOncewardError } from "@onceward/core";
import { insideCall } from "@onceward-dev/agent-guard";
import { type FunctionTool, type Tool, tool } from "@openai/agents";
import type { Run } from "./current-run.ts";
import { definitionOf } from "./tool.ts";

const enclosed = new WeakSet<object>();

/** An unguarded tool may hold a guarded agent, whose steps belong to this call and whose halts must stop this run. */
export function encloseTool(runOf: () => Run, built: Tool): Tool {
  if (built.type !== "function") return built;
  if ("on" in built) return encloseAgentTool(built as FunctionTool);
  const definition = definitionOf(built);
  if (!definition) return built;
  const { invoke } = tool({
    ...definition,
    name: built.name,
    execute(args, context, details) {
      const id = details?.toolCall?.callId;
      const work = () => definition.execute(args, context, details);
      return id === undefined ? work() : runOf().calls.enclose(id, work);
    },
  });
  return { ...built, invoke };
}

/** Changed in place, because the SDK finds the agent behind `asTool()` by this very object when it restores a state. */
function encloseAgentTool(built: FunctionTool): FunctionTool {
  if (enclosed.has(built)) return built;
  enclosed.add(built);
  const { invoke } = built;
  built.invoke = async (context, input, details) => {
    const id = details?.toolCall?.callId;
    if (id === undefined) return invoke(context, input, details);
    let ending: { output: unknown } | undefined;
    try {
      await insideCall(id, async () => {
        ending = { output: await invoke(context, input, details) };
      });
    } catch (error) {
      // The SDK passes the inner agent's pause on by itself, and then the output is empty.
      if (!isOncewardError(error, "awaiting-approval") || ending?.output !== "") throw error;
    }
    return ending?.output;
  };
  return built;
}
