import { type AgentGuard, misconfigured } from "@onceward-dev/agent-guard";
import { type LanguageModelMiddleware, simulateStreamingMiddleware } from "ai";
import { conversationOf, withNotes } from "./prompt.ts";
import { recordStream } from "./record-stream.ts";
import { type CallOptions, fromRecord, isClientCall, isWorthRecording, type Reply, toRecord } from "./reply.ts";

const { wrapStream: asStream } = simulateStreamingMiddleware();

/** Halts the loop, answers from the record where there is one, and otherwise records the model's reply. */
export function replayMiddleware(agent: AgentGuard<Reply>, scope: string | undefined): LanguageModelMiddleware {
  function openStep(params: CallOptions) {
    if (params.providerOptions?.openai?.conversation && scope === undefined) {
      throw misconfigured(
        "The provider keeps this conversation, so two turns can read the same. Pass each its own `scope`.",
      );
    }
    const strangers = (params.tools ?? [])
      .filter((tool) => !agent.isMarked(tool.type === "provider" ? tool.args : tool.providerOptions))
      .map(({ name }) => name);
    return agent.step(conversationOf(params), strangers);
  }

  return {
    async wrapGenerate({ params, model }) {
      const step = await openStep(params);
      if (step.recorded) return fromRecord(step.recorded);
      const fresh = await model.doGenerate(withNotes(params, agent.calls));
      if (!isWorthRecording(fresh)) return fresh;
      const content = await Promise.all(
        fresh.content.map(async (part) =>
          isClientCall(part) ? { ...part, toolCallId: await step.idFor(part.toolCallId) } : part,
        ),
      );
      const { rival } = await step.record(toRecord({ ...fresh, content }));
      return rival ? fromRecord(rival) : { ...fresh, content };
    },

    async wrapStream(call) {
      const step = await openStep(call.params);
      const { recorded } = step;
      if (recorded)
        return (asStream as NonNullable<typeof asStream>)({ ...call, doGenerate: async () => fromRecord(recorded) });
      const fresh = await call.model.doStream(withNotes(call.params, agent.calls));
      return { ...fresh, stream: fresh.stream.pipeThrough(recordStream(step)) };
    },
  };
}
