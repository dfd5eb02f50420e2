import {
  AIMessage,
  type BaseMessage,
  mapStoredMessageToChatMessage,
  type StoredMessage,
} from "@langchain/core/messages";
import type { AgentGuard, Step } from "@onceward-dev/agent-guard";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { nameOf } from "./guard-tool.ts";
import { conversationOf, withNotes, withOwnIds } from "./messages.ts";
import { isFailedAttempt, retryAfter } from "./structured-output.ts";

/** A model's reply: one message or, with a `responseFormat`, the parsed response and the messages that go with it. */
export type Reply = { message: StoredMessage } | { structuredResponse: unknown; messages: StoredMessage[] };

/** Answers from the record where there is one, and otherwise records the model's reply before any tool sees it. */
export function replayMiddleware(
  agent: AgentGuard<Reply>,
  guarded: ReadonlySet<unknown>,
): AgentMiddleware<undefined, undefined, unknown, []> {
  return createMiddleware({
    name: "onceward",
    async wrapModelCall(request, handler) {
      const strangers = request.tools.filter((tool) => !guarded.has(tool)).map(nameOf);
      // The state's messages, since other middleware may trim the request's or add the time to them.
      const step = await agent.step(conversationOf(request.state.messages), strangers);
      const replay = (reply: Reply) => {
        const answer = fromRecord(reply);
        return isFailedAttempt(answer, request) ? retryAfter(answer) : answer;
      };
      if (step.recorded) return replay(step.recorded);

      const answer = await handler({
        ...request,
        messages: withNotes(request.messages, (id) => agent.calls.noteOn(id)),
      });
      // LangChain has answered a failed attempt already, under the provider's id.
      const fresh = isFailedAttempt(answer, request) ? answer : await claimIds(answer, step);
      const { rival } = await step.record(toRecord(fresh));
      return rival ? replay(rival) : fresh;
    },
  });
}

// LangChain types the handler as giving a message, though it also gives, and takes back, a structured response.
type Answer = AIMessage | { structuredResponse: unknown; messages: BaseMessage[] };

/** The calls that run are those of the last message, which a provider's structured response may also have. */
async function claimIds(answer: Answer, step: Step<Reply>): Promise<AIMessage> {
  if (AIMessage.isInstance(answer)) return withOwnIds(answer, step);
  const last = await withOwnIds(answer.messages.at(-1) as AIMessage, step);
  return { ...answer, messages: answer.messages.with(-1, last) } as unknown as AIMessage;
}

function toRecord(answer: Answer): Reply {
  if (AIMessage.isInstance(answer)) return { message: stored(answer) };
  return {
    structuredResponse: answer.structuredResponse,
    messages: answer.messages.map(stored),
  };
}

// `toDict` keeps only what the constructor was given, which has no `content` if it was given content blocks.
function stored(message: BaseMessage): StoredMessage {
  const { type, data } = message.toDict();
  const { content_blocks: _, ...fields } = data as typeof data & { content_blocks?: unknown };
  return { type, data: { ...fields, content: message.content as string } };
}

function fromRecord(reply: Reply): AIMessage {
  if ("message" in reply) return mapStoredMessageToChatMessage(reply.message) as AIMessage;
  return { ...reply, messages: reply.messages.map(mapStoredMessageToChatMessage) } as unknown as AIMessage;
}
