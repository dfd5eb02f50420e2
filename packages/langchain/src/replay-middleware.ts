import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { getConfig } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { announce } from "./announce.ts";
import type { RunOf } from "./invocation.ts";
import { withOwnIds } from "./messages.ts";
import { type ModelStep, openStep, orAbandon } from "./model-step.ts";
import { nameOf } from "./native-tool.ts";
import { unwrapped } from "./replay-model.ts";
import { isUsable, type Reply, replayed, stored } from "./reply.ts";
import { deferAttempt, isFailedAttempt, recordAttempts, retryAfter } from "./structured-output.ts";

// LangChain types the handler as giving a message, though it also gives, and takes back, a structured response.
type Answer = AIMessage | { structuredResponse: unknown; messages: BaseMessage[] };

/** Answers from the record where there is one, and otherwise records the model's reply before any tool sees it. */
export function replayMiddleware(
  runOf: RunOf,
  guarded: ReadonlySet<unknown>,
): AgentMiddleware<undefined, undefined, unknown, []> {
  return createMiddleware({
    name: "onceward",
    async wrapModelCall(request, handler) {
      const config = getConfig();
      const strangers = request.tools.filter((tool) => !guarded.has(tool)).map(nameOf);
      // The state's messages, since other middleware may trim the request's or add the time to them.
      const { messages } = request.state;
      const step = await openStep(runOf(config), config, {
        messages,
        strangers,
        fits: (reply) => !("output" in reply),
        asksAnew: true,
      });
      const replay = (reply: Reply) => {
        const answer = fromRecord(reply);
        const refusals = "refusals" in reply ? reply.refusals?.map(replayed) : undefined;
        return isFailedAttempt(answer, request) ? retryAfter(answer, refusals) : (answer as Answer as AIMessage);
      };
      if (step.recorded) {
        const answer = fromRecord(step.recorded);
        const said = (AIMessage.isInstance(answer) ? answer : answer.messages[0]) as AIMessage;
        await announce(said, { model: request.model, sent: request.messages, config });
        return replay(step.recorded);
      }

      const answer: Answer = await orAbandon(step, () =>
        handler({ ...request, model: unwrapped(request.model), messages: step.forProvider(request.messages) }),
      );
      if (!isUsable(toRecord(answer))) {
        step.abandon();
        return answer;
      }
      if (isFailedAttempt(answer, request)) {
        // LangChain has answered it already, under the provider's id.
        deferAttempt(answer, step);
        return answer;
      }

      await recordAttempts(messages);
      let fresh: Answer = answer;
      const { rival } = await step.record(async () => {
        fresh = await claimIds(answer, step);
        return toRecord(fresh);
      });
      return rival ? replay(rival) : (fresh as AIMessage);
    },
  });
}

async function claimIds(answer: Answer, step: ModelStep): Promise<Answer> {
  if (AIMessage.isInstance(answer)) return withOwnIds(answer, step.ids);
  const last = await withOwnIds(answer.messages.at(-1) as AIMessage, step.ids);
  return { ...answer, messages: answer.messages.with(-1, last) };
}

function toRecord(answer: Answer): Reply {
  if (AIMessage.isInstance(answer)) return { message: stored(answer) };
  return { structuredResponse: answer.structuredResponse, messages: answer.messages.map(stored) };
}

function fromRecord(reply: Reply): Answer {
  if ("message" in reply) return replayed(reply.message) as AIMessage;
  const { structuredResponse, messages } = reply as Extract<Reply, { messages: unknown }>;
  return { structuredResponse, messages: messages.map(replayed) };
}
