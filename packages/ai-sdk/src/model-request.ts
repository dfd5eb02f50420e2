import type { Step } from "@onceward-dev/agent-guard";
import type { Invocation } from "./invocation.ts";
import { isError, type Output, type Part } from "./prompt.ts";
import type { CallOptions, Reply } from "./reply.ts";

/**
 * What the provider is sent: its own call ids, and the guard's notes. Notes go to the model alone, so that the host
 * still gets each tool's output in the tool's own type.
 */
export function modelRequest(params: CallOptions, { run, hooks }: Invocation, step: Step<Reply>): CallOptions {
  function forProvider(part: Part): Part {
    if (part.type !== "tool-call" && part.type !== "tool-result") return part;
    const id = part.toolCallId;
    const renamed = { ...part, toolCallId: step.providerId(id) };
    if (renamed.type === "tool-call") return renamed;
    const note = isError(renamed.output) ? run.calls.correctionOn(id) : run.calls.noteOn(id);
    return note ? { ...renamed, output: annotated(renamed.output, note) } : renamed;
  }

  const prompt = hooks
    .amend(params.prompt)
    .map((message) =>
      message.role === "system" ? message : { ...message, content: message.content.map(forProvider) },
    );
  return { ...params, prompt: prompt as CallOptions["prompt"] };
}

function annotated(output: Output, note: string): Output {
  switch (output.type) {
    case "content":
      return { ...output, value: [{ type: "text", text: note }, ...output.value] };
    case "text":
    case "error-text":
      return { ...output, value: `${note}\n${output.value}` };
    case "json":
    case "error-json":
      return { ...output, value: { note, result: output.value } };
    case "execution-denied":
      return { ...output, reason: `${note}\n${output.reason ?? "Denied."}` };
  }
}
