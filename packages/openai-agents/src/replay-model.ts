import { type AgentGuard, misconfigured, type Step } from "@onceward-dev/agent-guard";
import { type Model, type ModelRequest, type ModelResponse, Runner, type StreamEvent, Usage } from "@openai/agents";
import { conversationOf, withNotes } from "./request.ts";

/** A model's whole reply. A streamed one is recorded in this form too, so either kind replays as the other. */
export type Reply = Pick<ModelResponse, "output" | "responseId"> & { usage: ConstructorParameters<typeof Usage>[0] };

type Done = Extract<StreamEvent, { type: "response_done" }>;

/** Answers from the record where there is one, and otherwise records the model's reply before the runner sees it. */
export function replayModel(agent: AgentGuard<Reply>, given: Model | string, scope: string | undefined): Model {
  const model = async () => (typeof given === "string" ? new Runner().config.modelProvider.getModel(given) : given);
  const annotated = (request: ModelRequest) => withNotes(request, (id) => agent.calls.noteOn(id));

  function openStep(request: ModelRequest) {
    if (request.conversationId && scope === undefined) {
      throw misconfigured(
        "The provider keeps this conversation, so two turns can read the same. Pass each its own `scope`.",
      );
    }
    const strangers = request.tools
      .filter((tool) => tool.type !== "function" || !agent.isMarked(tool.parameters))
      .map(({ name }) => name);
    return agent.step(conversationOf(request), [...strangers, ...request.handoffs.map(({ toolName }) => toolName)]);
  }

  return {
    getRetryAdvice: async (failure) => (await model()).getRetryAdvice?.(failure),

    async getResponse(request) {
      const step = await openStep(request);
      if (step.recorded) return { ...step.recorded, usage: new Usage(step.recorded.usage) };
      const fresh = await (await model()).getResponse(annotated(request));
      const reply = await record(step, fresh);
      return { ...fresh, ...reply, usage: new Usage(reply.usage) };
    },

    async *getStreamedResponse(request) {
      const step = await openStep(request);
      if (step.recorded) return yield* eventsOf(step.recorded);
      for await (const event of (await model()).getStreamedResponse(annotated(request))) {
        // The runner takes its tool calls from this event alone.
        if (event.type !== "response_done") yield event;
        else {
          const { id: responseId, usage, output } = event.response;
          yield {
            ...event,
            response: { ...event.response, ...responseOf(await record(step, { responseId, usage, output })) },
          };
        }
      }
    },
  };
}

async function record(step: Step<Reply>, { output: items, responseId, usage }: Reply): Promise<Reply> {
  const output = await Promise.all(
    items.map(async (item) =>
      item.type === "function_call" ? { ...item, callId: await step.idFor(item.callId) } : item,
    ),
  );
  const reply = { output, responseId, usage };
  // After an empty reply the runner asks the same question again, and must be able to get another answer.
  return output.length === 0 ? reply : ((await step.record(reply)).rival ?? reply);
}

function responseOf({ responseId = "", usage, output }: Reply): Done["response"] {
  return { id: responseId, usage: new Usage(usage), output: output as Done["response"]["output"] };
}

function* eventsOf(reply: Reply): Iterable<StreamEvent> {
  yield { type: "response_started" };
  for (const item of reply.output) {
    if (item.type !== "message" || item.role !== "assistant") continue;
    for (const part of item.content)
      if (part.type === "output_text") yield { type: "output_text_delta", delta: part.text };
  }
  yield { type: "response_done", response: responseOf(reply) };
}
