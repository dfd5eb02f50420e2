import { decodeValue, encodeValue, withoutTypes } from "@onceward-dev/agent-guard";
import type { FunctionTool, RunContext } from "@openai/agents";
import type { Run } from "./current-run.ts";
import type { Definition } from "./tool.ts";

/** A tool's `needsApproval` and input guardrails, shown the arguments that will run: an approver may have edited them. */
export function ownChecks(built: FunctionTool, definition: Definition, runOf: () => Run) {
  /** The edited arguments that each invocation's guardrails were last shown, by call id. */
  const shown = new WeakMap<RunContext, Map<string, string | undefined>>();

  async function editOf(id: string): Promise<unknown> {
    const call = await runOf().calls.find(id);
    return call?.editedBy ? call.args : undefined;
  }

  const inputGuardrails = built.inputGuardrails?.map((guardrail, index): typeof guardrail => ({
    ...guardrail,
    async run(data) {
      const { context, toolCall } = data;
      const edits = shown.get(context) ?? new Map<string, string | undefined>();
      shown.set(context, edits);
      // Looked up once, so that all the guardrails see the same.
      if (index === 0) edits.set(toolCall.callId, JSON.stringify(withoutTypes(await editOf(toolCall.callId))));
      const edit = edits.get(toolCall.callId);
      return guardrail.run(edit === undefined ? data : { ...data, toolCall: { ...toolCall, arguments: edit } });
    },
  }));

  return {
    inputGuardrails,

    async needsApproval(context: RunContext, parsed: unknown, id: string): Promise<boolean> {
      const edit = typeof definition.needsApproval === "function" ? await editOf(id) : undefined;
      return built.needsApproval(context, (decodeValue(edit) ?? parsed) as string, id);
    },

    /** False if the edit came after the checks had run. The run halts, and the next one runs them again. */
    async havePassed(context: RunContext, id: string, edited: unknown): Promise<boolean> {
      const current = JSON.stringify(withoutTypes(encodeValue(edited)));
      if (inputGuardrails?.length && shown.get(context)?.get(id) !== current) return false;
      if (context.isToolApproved({ toolName: built.name, callId: id })) return true;
      return !(await built.needsApproval(context, edited as string, id));
    },
  };
}
