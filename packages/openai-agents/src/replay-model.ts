import { type Model, type StreamEvent, Usage } from "@openai/agents";
import { openStep, type Surroundings } from "./model-step.ts";
import { resolveModel } from "./named-model.ts";
import { endsAtLimit, type Reply, textsOf } from "./reply.ts";

type Done = Extract<StreamEvent, { type: "response_done" }>;

/** In the `providerData` of a response for which the provider was not asked. */
const REPLAYED = { onceward: { replayed: true } };

/** Answers from the record where there is one, and otherwise records the model's reply before the runner sees it. */
export function replayModel(given: Model | string, around: Surroundings): Model {
  return {
    getRetryAdvice: async (failure) => (await resolveModel(given)).getRetryAdvice?.(failure),

    async getResponse(request) {
      const step = await openStep(given, request, around);
      if (step.recorded) return { ...step.recorded, usage: new Usage(step.recorded.usage), providerData: REPLAYED };
      const fresh = await (await resolveModel(given)).getResponse(step.sent);
      const { reply, rival } = await step.record(fresh, endsAtLimit(fresh.providerData));
      return { ...(rival ? { providerData: REPLAYED } : fresh), ...reply, usage: new Usage(reply.usage) };
    },

    async *getStreamedResponse(request) {
      const step = await openStep(given, request, around);
      if (step.recorded) return yield* eventsOf(step.recorded);
      let isCutOff = false;
      for await (const event of (await resolveModel(given)).getStreamedResponse(step.sent)) {
        if (event.type === "model") isCutOff ||= endsAtLimit(event.event);
        // The runner takes its tool calls from this event alone.
        if (event.type !== "response_done") yield event;
        else {
          const { id: responseId, usage, output } = event.response;
          const { reply, rival } = await step.record({ responseId, usage, output }, isCutOff);
          yield {
            ...event,
            response: { ...(rival ? { providerData: REPLAYED } : event.response), ...responseOf(reply) },
          };
        }
      }
    },
  };
}

function responseOf({ responseId = "", usage, output }: Reply): Done["response"] {
  return { id: responseId, usage: new Usage(usage), output: output as Done["response"]["output"] };
}

function* eventsOf(reply: Reply): Iterable<StreamEvent> {
  yield { type: "response_started", providerData: REPLAYED };
  for (const delta of textsOf(reply)) yield { type: "output_text_delta", delta };
  yield { type: "response_done", response: { ...responseOf(reply), providerData: REPLAYED } };
}
