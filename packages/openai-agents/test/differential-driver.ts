import { guard, tool } from "@onceward/openai-agents";
import { Agent, handoff, OpenAIProvider, run } from "@openai/agents";
import { z } from "zod";

export { recoveryTools } from "@onceward/openai-agents";

export const modelAt = (baseURL, name = "front", api = "responses") =>
  new OpenAIProvider({ baseURL, apiKey: "unused", useResponses: api === "responses" }).getModel(name);

/** The SDK itself refuses an id that comes twice in one run, and merges two calls of a history that share one. */
export const adapt = (plan) => ({
  ...plan,
  ids: plan.history === "all" || plan.ids === "never" ? "never" : "each-turn",
});

/** What the SDK's `removeAllTools` filter does. */
export function withoutTools({ inputHistory, preHandoffItems, newItems, ...rest }) {
  const isWords = ({ type }) => type === "message_output_item";
  return {
    ...rest,
    inputHistory: Array.isArray(inputHistory) ? inputHistory.filter(({ role }) => role) : inputHistory,
    preHandoffItems: preHandoffItems.filter(isWords),
    newItems: newItems.filter(isWords),
  };
}

export function nativeTools(tools, api = "responses") {
  // Chat Completions takes no image as a tool's result.
  const asImage = (data) => (api === "chat" ? { data } : { type: "image", image: { data, mediaType: "image/png" } });
  return tools.map(({ name, schema, execute }) =>
    tool({
      name,
      description: name,
      parameters: schema,
      execute: async (args) => (name === "snapshot" ? asImage(await execute(args)) : execute(args)),
    }),
  );
}

export async function turn({ plan, say, history = [], baseURL, tools, settings, trajectory }) {
  async function agentNamed(name, handoffs = []) {
    const plain = { model: await modelAt(baseURL, name, plan.api), tools: nativeTools(tools, plan.api) };
    const unguarded = handoffs.map(({ toolName }) => toolName);
    return new Agent({
      name,
      handoffs,
      outputType: plan.structured ? z.object({ answer: z.string() }) : "text",
      handoffOutputTypeWarningEnabled: false,
      ...(trajectory ? guard(trajectory, { ...plain, settings, unguarded }) : plain),
    });
  }
  const inputFilter = plan.handoff === "without-tools" ? withoutTools : undefined;
  const agent = await agentNamed("front", plan.handoff && [handoff(await agentNamed("specialist"), { inputFilter })]);

  const words = history.filter(({ role }) => role);
  const sent = { all: history, words, window: words.slice(-3) }[plan.history];
  const result = await run(agent, [...sent, { role: "user", content: say }], { stream: plan.stream });
  const events = plan.stream ? await Array.fromAsync(result, (event) => event.name ?? event.data?.type) : [];
  await result.completed;
  return {
    history: result.history,
    result: {
      answer: result.finalOutput,
      events,
      history: result.history,
      outputs: result.newItems.map(({ output }) => output),
      lastAgent: result.lastAgent.name,
      lastResponseId: result.lastResponseId,
      tokens: result.state.usage.totalTokens,
    },
  };
}
