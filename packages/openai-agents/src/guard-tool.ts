import { type Tool as CoreTool, OncewardError, type OutcomeError } from "@onceward/core";
import { type Answer, type GuardedAgent, toolsOwnError } from "@onceward-dev/agent-guard";
import { type FunctionTool, type RunContext, ToolTimeoutError, tool } from "@openai/agents";
import type { AgentsSeen } from "./agents-seen.ts";
import { recordChanges, replayChanges, snapshotOf } from "./context-changes.ts";
import type { Run } from "./current-run.ts";
import { unboxed } from "./malformed-arguments.ts";
import { mcpOutputOf } from "./mcp-tools.ts";
import { parserOf } from "./native-tool.ts";
import { ownChecks } from "./own-checks.ts";
import { accepts, type Reply } from "./reply.ts";
import type { Definition } from "./tool.ts";

type Details = Parameters<FunctionTool["invoke"]>[2];

/** What the SDK's runner answers to arguments that are not JSON. */
const NOT_JSON = "An error occurred while parsing tool arguments. Please try again with valid JSON.";

export interface GuardedTool {
  tool: FunctionTool;
  /** Unguarded, it would not pause at arguments that are not an object. */
  boxesMalformed: boolean;
  /** Whether these arguments would end the run, and not go back to the model as an error. */
  throwsAt(input: string): Promise<boolean>;
}

interface Surroundings {
  agent: GuardedAgent<Reply>;
  runOf(): Run;
  seen: AgentsSeen;
  recordContext: boolean;
}

/** The tool built anew, with its `execute` behind the journal. */
export function guardTool(
  core: CoreTool,
  built: FunctionTool,
  definition: Definition,
  around: Surroundings,
): GuardedTool {
  const { agent, runOf, seen, recordContext } = around;
  const { errorFunction, outputSchema, mcp } = definition;
  const hasDefault = errorFunction === undefined && outputSchema === undefined;
  const throwsErrors = !hasDefault && !errorFunction;
  const parse = parserOf(built, definition);
  const checks = ownChecks(built, definition, runOf);

  async function callInJournal(run: Run, input: string, parsed: unknown, context: RunContext, details: Details) {
    const id = details?.toolCall?.callId;
    if (id === undefined) {
      throw new OncewardError("invalid-request", "A guarded tool needs a call id. Let an agent call it.");
    }
    await run.deferred.record([id]);
    const call = {
      id,
      tool: core,
      parsed,
      received: JSON.parse(input),
      signal: details?.signal,
      retriesRead: true,
      recheck: (edited: unknown) => checks.havePassed(context, id, edited),
    };
    const answer = await run.calls.run(call, async (args, { signal }) => {
      const before = recordContext ? snapshotOf(context) : undefined;
      const result = await (mcp?.call ?? definition.execute)(args as string, context, withSignal(details, signal));
      if (before) await recordChanges(run.trajectory, id, before, snapshotOf(context));
      return result;
    });
    if (answer.is === "result" && answer.replayed && recordContext) await replayChanges(run.trajectory, id, context);
    return answer;
  }

  async function invoke(context: RunContext, given: string, details: Details) {
    const run = runOf();
    const input = unboxed(given);
    if (!accepts(JSON.parse, input) && outputSchema === undefined) return NOT_JSON;
    let answer: Answer | undefined;

    const output = tool({
      ...definition,
      name: built.name,
      // The SDK's timeout lets the work go on while the model retries, so core keeps the time.
      timeoutMs: undefined,
      async execute(parsed: unknown, _context: unknown, inner: Details) {
        answer = await callInJournal(run, input, parsed, context, inner).catch(
          (error): Answer => ({ is: "halt", error }),
        );
        if (answer.is === "result") return mcp ? mcpOutputOf(answer.result) : answer.result;
        throw answer.is === "error" ? asShown(answer.error) : answer.error;
      },
      errorFunction:
        errorFunction &&
        ((...failure) => (skipsErrorFunction(answer) ? Promise.reject(failure[1]) : errorFunction(...failure))),
    }).invoke(context, input, details);
    await output.catch(() => {});

    if (answer?.is === "halt") {
      // A throw aborts the other calls of this step, and would cancel those that have yet to start.
      await run.calls.settled();
      throw answer.error;
    }
    if (answer?.is !== "error") return output;
    if (skipsErrorFunction(answer)) return afterTimeout(built, context, details);
    // The SDK's default hides an error's text from the model. That suits a tool's own errors, but not a refusal.
    return hasDefault && !toolsOwnError(answer.error) ? `Error: ${answer.error.message}` : output;
  }

  /** A halt, or a read that passed the tool's own time limit. */
  function skipsErrorFunction(answer: Answer | undefined): boolean {
    if (answer?.is !== "error") return answer?.is === "halt";
    const { outcome } = answer.error;
    return built.timeoutMs !== undefined && outcome.status === "failed" && outcome.error.code === "timed-out";
  }

  // As `invoke` is not the SDK's, this gets the arguments unparsed. With parsed ones, the SDK would refuse a Date.
  async function needsApproval(context: RunContext, given: unknown, id?: string) {
    const input = unboxed(JSON.stringify(given));
    const [parsing] = await Promise.allSettled([parse(input)]);
    if (parsing.status === "rejected" || id === undefined) return definition.needsApproval === true;
    const run = runOf();
    const parsed = parsing.value;
    await run.deferred.record([id]);
    const request = await run.calls.approvalFor({ id, tool: core, received: JSON.parse(input), parsed });
    return request !== undefined || checks.needsApproval(context, parsed, id);
  }

  const parameters = agent.mark(built.parameters);
  return {
    tool: {
      ...built,
      parameters,
      timeoutMs: undefined,
      invoke,
      needsApproval,
      inputGuardrails: checks.inputGuardrails,
      isEnabled: seen.watching(built.isEnabled),
    },
    boxesMalformed: typeof definition.needsApproval !== "function",
    throwsAt: async (input) => throwsErrors && (await Promise.allSettled([parse(input)]))[0].status === "rejected",
  };
}

/** Still an `OutcomeError`, but one that reads as what the tool threw, so that an `errorFunction` words it the same. */
function asShown(error: OutcomeError): OutcomeError {
  const thrown = toolsOwnError(error)?.thrown;
  return thrown instanceof Error ? Object.assign(error, { name: thrown.name, message: thrown.message }) : error;
}

/** What the SDK does at a timeout. Only a read comes here, since a write that times out is unknown. */
async function afterTimeout(built: FunctionTool, context: RunContext, details: Details) {
  const error = new ToolTimeoutError({ toolName: built.name, timeoutMs: built.timeoutMs as number });
  if (built.timeoutBehavior === "raise_exception") throw error;
  return built.timeoutErrorFunction ? built.timeoutErrorFunction(context, error, details) : error.message;
}

// The SDK keeps a nested run's configuration in properties that a spread would lose.
function withSignal(details: Details, signal: AbortSignal): Details {
  return Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(details), signal: { value: signal, enumerable: true } },
  );
}
