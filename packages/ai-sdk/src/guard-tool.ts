import { types } from "node:util";
import type { Tool as CoreTool } from "@onceward/core";
import { toolsOwnError } from "@onceward-dev/agent-guard";
import type { SingleToolApprovalFunction, Tool, ToolApprovalStatus, ToolExecutionOptions } from "ai";
import type { Invocation } from "./invocation.ts";
import { nativeCall } from "./native-call.ts";
import { finalOutput, type Report, withProgress } from "./tool-output.ts";

type Options = ToolExecutionOptions<unknown>;
export type Approval = SingleToolApprovalFunction<unknown, unknown, unknown>;

/** The tool with its `execute` behind the journal, and its entry for `toolApproval`. `rule` is the host's own entry. */
export function guardTool(invocation: Invocation, core: CoreTool, native: Tool, rule?: Approval | ToolApprovalStatus) {
  const { agent, run, hooks } = invocation;
  const { toModelOutput, needsApproval } = native;
  /** The SDK shows it to a rule, and not to `execute`. */
  let runtimeContext: unknown;

  async function execute(input: unknown, options: Options, report?: Report): Promise<unknown> {
    const call = await nativeCall(run, { core, native }, input, options);
    // The user's answer, if one was asked for, was about the arguments before the edit.
    const recheck = async (edited: unknown) => {
      const { toolCallId, messages, context: toolContext } = options;
      const status = await ownCheck(edited, { toolCallId, messages, toolContext, runtimeContext });
      return !["denied", "user-approval"].includes(typeOf(status) ?? "");
    };
    const answer = await run.calls.run({ ...call, recheck, signal: options.abortSignal }, (args, { signal }) =>
      finalOutput(native.execute?.(args, { ...options, abortSignal: signal }), report),
    );
    if (answer.is === "result") return answer.result;
    if (answer.is === "error") throw toolsOwnError(answer.error)?.thrown ?? answer.error;
    await hooks.onHalt(call.id, answer.error);
    // The SDK makes any throw a tool error, so it is the model's middleware that stops the loop on a halt.
    throw answer.error;
  }

  const tool = {
    ...native,
    ...(native.type === "provider"
      ? { args: agent.mark(native.args) }
      : { providerOptions: agent.mark(native.providerOptions) }),
    execute: (input: unknown, options: Options) =>
      types.isGeneratorFunction(native.execute)
        ? withProgress((report) => execute(input, options, report)).outputs()
        : execute(input, options),
  } as Tool;

  if (toModelOutput) {
    // A result that was not kept is missing, which the tool's own conversion does not expect.
    tool.toModelOutput = (result) =>
      result.output == null && run.calls.noteOn(result.toolCallId)
        ? { type: "json", value: null }
        : toModelOutput(result);
  }

  // An entry in `toolApproval` hides the tool's own `needsApproval` from the SDK.
  const ownCheck: Approval = async (input, options) => {
    if (rule !== undefined) return typeof rule === "function" ? rule(input, options) : rule;
    const { toolCallId, messages, toolContext: context } = options;
    const asks =
      typeof needsApproval === "function"
        ? await needsApproval(input, { toolCallId, messages, context })
        : needsApproval;
    return asks ? "user-approval" : "not-applicable";
  };

  const approval: Approval = async (input, options) => {
    ({ runtimeContext } = options);
    await hooks.beforeCall(options.toolCallId, input);
    const status = await ownCheck(input, options);
    if (typeOf(status) === "denied") return status;
    const request = await run.calls.approvalFor(await nativeCall(run, { core, native }, input, options));
    const pauses = request && (await hooks.pausesFor(options.toolCallId, request));
    if (pauses || typeOf(status) === "user-approval") await hooks.onPause(options.toolCallId, input);
    return pauses ? { type: "user-approval", reason: request.reason } : status;
  };
  return { tool, approval };
}

const typeOf = (status: ToolApprovalStatus) => (typeof status === "object" ? status.type : status);
