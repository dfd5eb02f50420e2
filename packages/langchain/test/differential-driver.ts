import { mapChatMessagesToStoredMessages, mapStoredMessagesToChatMessages } from "@langchain/core/messages";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { guard } from "@onceward/langchain";
import { createAgent, providerStrategy, tool } from "langchain";
import { z } from "zod";

export { recoveryTools } from "@onceward/langchain";

const HANDOFF = "transfer_to_specialist";

export const modelAt = (baseURL, model = "front", api = "chat") =>
  new ChatOpenAI({
    model,
    apiKey: "unused",
    useResponsesApi: api === "responses",
    maxRetries: 0,
    configuration: { baseURL },
  });

/** A `ToolNode` skips a call whose id its history has answered, and nothing here retries a provider's error. */
export const adapt = (plan) => ({
  ...plan,
  ids: plan.history === "all" || plan.ids === "never" ? "never" : "each-turn",
  turns: plan.turns.map((turn) => ({ ...turn, overloaded: false })),
});

export const nativeTools = (tools) =>
  tools.map(({ name, schema, execute }) =>
    name === "snapshot"
      ? tool(async (args) => ["Taken.", { png: await execute(args) }], {
          name,
          schema,
          responseFormat: "content_and_artifact",
        })
      : tool((args) => execute(args), { name, schema }),
  );

const isWords = (message) => message.type !== "tool" && !message.tool_calls?.length;

/** Half of the agents that need no handoff are `createAgent`'s. The others are graphs with a node for each model. */
export async function turn({ plan, say, history = [], baseURL, tools, settings, trajectory }) {
  function partsOf(name, more = []) {
    const plain = { model: modelAt(baseURL, name, plan.api), tools: [...nativeTools(tools), ...more] };
    const reads = Object.fromEntries(more.map(({ name }) => [name, { effect: "READ_ONLY" }]));
    return trajectory ? guard(trajectory, { ...plain, settings: { ...settings, ...reads } }) : plain;
  }
  const responseFormat = plan.structured ? providerStrategy(z.object({ answer: z.string() })) : undefined;
  const isPrebuilt = !plan.handoff && plan.seed % 2 === 0;
  const graph = isPrebuilt ? createAgent({ ...partsOf("front"), responseFormat }) : ownGraph(plan, partsOf);

  const all = mapStoredMessagesToChatMessages(history);
  const words = all.filter(isWords);
  const input = { messages: [...{ all, words, window: words.slice(-3) }[plan.history], say] };
  const streamed = plan.stream ? await Array.fromAsync(await graph.stream(input, STREAMING)) : [];
  const state = plan.stream ? streamed.findLast(([mode]) => mode === "values")[1] : await graph.invoke(input);
  if (state.__interrupt__) throw new Error(`The graph was interrupted: ${JSON.stringify(state.__interrupt__)}`);
  const { text } = state.messages.at(-1);
  return {
    history: mapChatMessagesToStoredMessages(state.messages),
    result: {
      answer: state.structuredResponse ?? (plan.structured ? JSON.parse(text) : text),
      tokens: streamed.flatMap(([mode, chunk]) => (mode === "messages" && chunk[0].type === "ai" ? chunk[0].text : [])),
      messages: state.messages.map(({ type, text, tool_calls, tool_call_id, status, artifact, usage_metadata }) => ({
        ...{ type, text, tool_calls, tool_call_id, status, artifact, usage_metadata },
      })),
    },
  };
}

const STREAMING = { streamMode: ["messages", "values"] };

function ownGraph(plan, partsOf) {
  const front = partsOf("front", [tool(() => "Transferred.", { name: HANDOFF, schema: z.object({}) })]);
  const specialist = partsOf("specialist");
  const ask = ({ model, tools }, messages) => model.bindTools(tools).invoke(messages);
  const filtered = (messages) => {
    const after = messages.findLastIndex(({ name }) => name === HANDOFF) + 1;
    return plan.handoff === "plain"
      ? messages
      : [...messages.slice(0, after).filter(isWords), ...messages.slice(after)];
  };
  const toolsOr = (node) => (state) => (state.messages.at(-1).tool_calls?.length ? node : END);
  return new StateGraph(MessagesAnnotation)
    .addNode("front", async ({ messages }) => ({ messages: await ask(front, messages) }))
    .addNode("specialist", async ({ messages }) => ({ messages: await ask(specialist, filtered(messages)) }))
    .addNode("front_tools", new ToolNode(front.tools))
    .addNode("specialist_tools", new ToolNode(specialist.tools))
    .addEdge(START, "front")
    .addConditionalEdges("front", toolsOr("front_tools"))
    .addConditionalEdges("front_tools", ({ messages }) => (messages.at(-1).name === HANDOFF ? "specialist" : "front"))
    .addConditionalEdges("specialist", toolsOr("specialist_tools"))
    .addEdge("specialist_tools", "specialist")
    .compile();
}
