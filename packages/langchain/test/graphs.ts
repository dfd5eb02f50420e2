import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { createAgent } from "langchain";

export function ownGraph({ model, tools }, { checkpointer, state = MessagesAnnotation } = {}) {
  return new StateGraph(state)
    .addNode("agent", async ({ messages }) => ({ messages: await model.bindTools(tools).invoke(messages) }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition)
    .addEdge("tools", "agent")
    .compile({ checkpointer });
}

/** The two ways to build an agent, each streamed and not. */
export const WAYS = [false, true].flatMap((stream) => [
  { built: "createAgent", build: (guarded, more) => createAgent({ ...guarded, ...more }), stream },
  { built: "StateGraph", build: ownGraph, stream },
]);

export async function invoke(graph, input, { stream, ...config } = {}) {
  if (!stream) return graph.invoke(input, config);
  const chunks = await Array.fromAsync(await graph.stream(input, { ...config, streamMode: ["messages", "values"] }));
  return Object.assign({}, ...chunks.flatMap(([mode, chunk]) => (mode === "values" ? [chunk] : [])));
}
