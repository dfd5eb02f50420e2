import { createOpenAI } from "@ai-sdk/openai";
import { guard, guardModel } from "@onceward/ai-sdk";
import { HANDOFF } from "@onceward-dev/agent-scenarios/differential";
import { generateText, isStepCount, Output, pruneMessages, streamText, tool } from "ai";
import { z } from "zod";

export { recoveryTools } from "@onceward/ai-sdk";

globalThis.AI_SDK_LOG_WARNINGS = false;

export const modelAt = (baseURL, name = "front", api = "responses") =>
  createOpenAI({ baseURL, apiKey: "unused" })[api](name);

const asImage = ({ output }) => ({
  type: "content",
  value: [
    { type: "file", mediaType: "image/png", data: { type: "data", data: Buffer.from(output).toString("base64") } },
  ],
});

export function nativeTools(tools) {
  const native = ({ name, schema, execute }) =>
    tool({
      inputSchema: schema,
      execute,
      toModelOutput: name === "snapshot" ? asImage : undefined,
    });
  return Object.fromEntries(tools.map((each) => [each.name, native(each)]));
}

/** What was said, with the provider's ids for it. */
const wordsOf = (messages) => pruneMessages({ messages, toolCalls: "all", emptyMessages: "remove" });

/** The SDK has no handoffs. Its documented way is a `prepareStep` that changes the model, the tools and the messages. */
function handOver({ plan, baseURL, tools, trajectory }) {
  return ({ model, steps, initialMessages }) => {
    const handedAt = steps.findIndex(({ toolCalls }) => toolCalls.some(({ toolName }) => toolName === HANDOFF));
    if (handedAt < 0) return {};
    const specialist = modelAt(baseURL, "specialist", plan.api);
    const since = steps.slice(handedAt + 1).flatMap(({ response }) => response.messages);
    return {
      model: trajectory ? guardModel(model, specialist) : specialist,
      activeTools: tools.map(({ name }) => name),
      messages: plan.handoff === "without-tools" ? [...wordsOf(initialMessages), ...since] : undefined,
    };
  };
}

export async function turn(job) {
  const { plan, index, say, history = [], baseURL, tools, settings, trajectory } = job;
  const handoff = plan.handoff && { [HANDOFF]: tool({ inputSchema: z.object({}), execute: () => "Handed over." }) };
  const plain = { model: modelAt(baseURL, "front", plan.api), tools: { ...nativeTools(tools), ...handoff } };
  // Chat Completions gives a message no id, so nothing else tells apart two turns whose windows read the same.
  const scope = plan.history === "window" && plan.api === "chat" ? `turn-${index}` : undefined;
  const sent = { all: history, words: wordsOf(history), window: wordsOf(history).slice(-3) }[plan.history];
  const user = { role: "user", content: say };
  const call = {
    ...(trajectory ? guard(trajectory, { ...plain, settings, scope, unguarded: Object.keys(handoff ?? {}) }) : plain),
    messages: [...sent, user],
    output: plan.structured ? Output.object({ schema: z.object({ answer: z.string() }) }) : undefined,
    prepareStep: handOver(job),
    stopWhen: isStepCount(20),
  };

  const result = plan.stream ? streamText(call) : await generateText(call);
  const parts = plan.stream ? await Array.fromAsync(result.stream) : [];
  const messages = await result.responseMessages;
  // Parallel calls end in any order.
  const shown = (await result.content).map(({ type, input, output, error }) => ({
    type,
    input,
    output,
    error: `${error}`,
  }));
  return {
    history: [...history, user, ...messages],
    result: {
      answer: await result.output,
      parts: parts.map(({ type }) => type.replace("tool-error", "tool-result")),
      content: shown.toSorted((a, b) => `${a.input?.ref} ${a.type}`.localeCompare(`${b.input?.ref} ${b.type}`)),
      messages,
      tokens: (await result.usage).totalTokens,
    },
  };
}
