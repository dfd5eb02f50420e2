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
    const offered = params.tools?.map(({ name }) => name) ?? [];
    return agent.step(
      conversationOf(params),
      offered.filter((name) => !agent.tools.has(name)),
    );
  }

  return {
    transformParams: async ({ params }) => withNotes(params, (id) => agent.calls.noteOn(id)),

    async wrapGenerate({ params, doGenerate }) {
      const step = await openStep(params);
      if (step.recorded) return fromRecord(step.recorded);
      const fresh = await doGenerate();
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
      const fresh = await call.doStream();
      return { ...fresh, stream: fresh.stream.pipeThrough(recordStream(step)) };
    },
  };
}
