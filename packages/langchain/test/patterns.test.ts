// The patterns of LangChain's and LangGraph's guides, each run bare, guarded and replayed through ChatOpenAI.
import { RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import {
  Annotation,
  Command,
  END,
  entrypoint,
  MemorySaver,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from "@langchain/langgraph";
import { createReactAgent, ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { guard } from "@onceward/langchain";
import { expectInvisible } from "@onceward-dev/agent-scenarios/differential";
import {
  createAgent,
  createMiddleware,
  dynamicSystemPromptMiddleware,
  humanInTheLoopMiddleware,
  summarizationMiddleware,
  tool,
  toolRetryMiddleware,
  toolStrategy,
} from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { modelAt } from "./differential-driver.ts";

const schema = z.object({ to: z.string() });
const send = (to) => [["send", { to }]];
const thread = { configurable: { thread_id: "thread" } };
const textsOf = ({ messages }) => messages.map(({ text }) => text);
const list = () => Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });

/** `program` gets `parts(tools, options)`, which is `guard` or nothing, and a tool `send` whose effects are compared. */
function pattern(name, replies, effects, program) {
  test(name, async () => {
    const bare = await expectInvisible(replies, ({ baseURL, trajectory, effect }) => {
      const sender = tool(({ to }) => effect(to) ?? `Sent to ${to}.`, { name: "send", schema });
      function parts(tools = [sender], { middleware = [], ...options } = {}) {
        const plain = { model: modelAt(baseURL), tools };
        const guarded = trajectory ? guard(trajectory, { ...plain, ...options }) : { ...plain, middleware: [] };
        return { ...guarded, middleware: [...middleware, ...guarded.middleware] };
      }
      return program({ parts, sender, effect, baseURL });
    });
    expect(bare.effects).toEqual(effects);
  });
}

pattern("a system prompt from the context", [send("ann"), "Done."], ["ann"], async ({ parts }) => {
  const prompt = dynamicSystemPromptMiddleware((_, { context }) => `The user is ${context.role}.`);
  const agent = createAgent({
    ...parts(undefined, { middleware: [prompt] }),
    contextSchema: z.object({ role: z.string() }),
  });
  return textsOf(await agent.invoke({ messages: "Go." }, { context: { role: "an expert" } }));
});

pattern("a model chosen for each step", [send("ann"), "Done."], ["ann"], async ({ parts, baseURL }) => {
  const choose = createMiddleware({
    name: "choose",
    wrapModelCall: (request, handler) =>
      handler(request.messages.length > 1 ? { ...request, model: modelAt(baseURL, "large") } : request),
  });
  return textsOf(await createAgent(parts(undefined, { middleware: [choose] })).invoke({ messages: "Go." }));
});

pattern("middleware that asks the model again", ["Rude.", "Polite."], [], async ({ parts }) => {
  const insist = createMiddleware({
    name: "insist",
    async wrapModelCall(request, handler) {
      const first = await handler(request);
      return first.text === "Rude." ? handler(request) : first;
    },
  });
  return textsOf(await createAgent(parts([], { middleware: [insist] })).invoke({ messages: "Go." }));
});

pattern("middleware that words a tool's error", [[["find", {}]], "Sorry."], ["find"], async ({ parts, effect }) => {
  const find = tool(() => effect("find") ?? Promise.reject(new Error("No such order.")), {
    name: "find",
    schema: z.object({}),
  });
  const word = createMiddleware({
    name: "word",
    wrapToolCall: (request, handler) =>
      handler(request).catch(
        (error) => new ToolMessage({ content: `Oops: ${error.message}`, tool_call_id: request.toolCall.id }),
      ),
  });
  const agent = createAgent(parts([find], { middleware: [word], settings: { find: { effect: "READ_ONLY" } } }));
  return textsOf(await agent.invoke({ messages: "Go." }));
});

pattern("a read that is retried", [[["find", {}]], "Found."], [1, 2, 3], async ({ parts, effect }) => {
  let tries = 0;
  const find = tool(() => effect(++tries) ?? (tries < 3 ? Promise.reject(new Error("busy")) : "open"), {
    name: "find",
    schema: z.object({}),
  });
  const middleware = [toolRetryMiddleware({ initialDelayMs: 0 })];
  const agent = createAgent(parts([find], { middleware, settings: { find: { effect: "READ_ONLY" } } }));
  return textsOf(await agent.invoke({ messages: "Go." }));
});

pattern("a person in the loop", [[...send("ann"), ...send("bob")], "Done."], ["eve"], async ({ parts }) => {
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { send: true } })];
  const agent = createAgent({ ...parts(undefined, { middleware }), checkpointer: new MemorySaver() });
  const { __interrupt__ } = await agent.invoke({ messages: "Go." }, thread);
  const edit = { type: "edit", editedAction: { name: "send", args: { to: "eve" } } };
  const resume = { decisions: [edit, { type: "reject", message: "Not Bob." }] };
  return [__interrupt__[0].value, textsOf(await agent.invoke(new Command({ resume }), thread))];
});

pattern(
  "a thread that keeps only its last two messages",
  [send("a"), "More?", send("b"), "More?", send("c"), "More?"],
  ["a", "b", "c"],
  async ({ parts }) => {
    const trim = createMiddleware({
      name: "trim",
      afterAgent: ({ messages }) => ({ messages: messages.slice(0, -1).map(({ id }) => new RemoveMessage({ id })) }),
    });
    const agent = createAgent({ ...parts(undefined, { middleware: [trim] }), checkpointer: new MemorySaver() });
    const turns = [];
    while (turns.length < 3) turns.push(textsOf(await agent.invoke({ messages: "Yes." }, thread)));
    return turns;
  },
);

pattern("summarization", ["The gist.", send("ann"), "Done."], ["ann"], async ({ parts }) => {
  const summarize = summarizationMiddleware({
    model: parts([]).model,
    trigger: { messages: 5 },
    keep: { messages: 1 },
  });
  const messages = ["user", "assistant", "user", "assistant", "user"].map((role, index) => ({
    role,
    content: `${index}`,
  }));
  return textsOf(await createAgent(parts(undefined, { middleware: [summarize] })).invoke({ messages }));
});

const RATING = toolStrategy(z.object({ stars: z.number().max(5) }));
const rate = (stars) => [[RATING[0].name, { stars }]];
pattern("a structured response at the second attempt", [rate(9), send("ann"), rate(4)], ["ann"], async ({ parts }) => {
  const result = await createAgent({ ...parts(), responseFormat: RATING }).invoke({ messages: "Go." });
  return [result.structuredResponse, textsOf(result)];
});

pattern("a tool that writes to the state", [[["book", {}]], "Done."], ["book"], async ({ parts, effect }) => {
  const booking = { at: new Date(0), wei: 10n ** 20n, pass: new Uint8Array([1, 2]) };
  const book = tool(
    (_, { toolCallId }) =>
      effect("book") ??
      new Command({ update: { booking, messages: [new ToolMessage({ content: "ok", tool_call_id: toolCallId })] } }),
    { name: "book", schema: z.object({}) },
  );
  const agent = createAgent({ ...parts([book]), stateSchema: z.object({ booking: z.any().optional() }) });
  return (await agent.invoke({ messages: "Go." })).booking;
});

pattern("a tool that ends the run", [send("ann")], ["ann"], async ({ parts, sender }) => {
  const direct = Object.assign(sender, { returnDirect: true });
  return textsOf(await createAgent(parts([direct])).invoke({ messages: "Go." }));
});

const delegate = [["delegate", {}]];
pattern(
  "a supervisor that asks its subagent the same thing twice",
  [delegate, send("a"), "Sent a.", delegate, send("b"), "Sent b.", "Done."],
  ["a", "b"],
  async ({ parts }) => {
    const inner = createAgent(parts());
    const ask = tool(async () => textsOf(await inner.invoke({ messages: "Send the next." })).at(-1), {
      name: "delegate",
      schema: z.object({}),
    });
    return textsOf(await createAgent(parts([ask], { unguarded: ["delegate"] })).invoke({ messages: "Go." }));
  },
);

pattern(
  "a handoff to a sibling in the parent graph",
  [[["transfer", {}]], send("ann"), "Done."],
  ["ann"],
  async ({ parts }) => {
    const transfer = tool(
      (_, { state, toolCallId }) => {
        const messages = [
          state.messages.at(-1),
          new ToolMessage({ content: "Transferred.", tool_call_id: toolCallId }),
        ];
        return new Command({ goto: "sales", graph: Command.PARENT, update: { messages } });
      },
      { name: "transfer", schema: z.object({}) },
    );
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("support", createAgent(parts([transfer])).graph, { ends: ["sales"] })
      .addNode("sales", createAgent(parts()).graph)
      .addEdge(START, "support");
    return textsOf(await graph.compile().invoke({ messages: "Go." }));
  },
);

pattern(
  "a node that streams its model",
  [{ text: "One moment.", calls: [{ id: "call_0", name: "send", args: { to: "ann" } }] }, "Done."],
  ["ann"],
  async ({ parts }) => {
    const { model, tools } = parts();
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("agent", async ({ messages }) => {
        const chunks = await Array.fromAsync(await model.bindTools(tools).stream(messages));
        return { messages: chunks.reduce((whole, chunk) => whole.concat(chunk)) };
      })
      .addNode("tools", new ToolNode(tools))
      .addEdge(START, "agent")
      .addConditionalEdges("agent", toolsCondition)
      .addEdge("tools", "agent");
    return textsOf(await graph.compile().invoke({ messages: "Go." }));
  },
);

pattern("LangGraph's prebuilt agent", [send("ann"), "Done."], ["ann"], async ({ parts }) => {
  const { model, tools } = parts();
  return textsOf(await createReactAgent({ llm: model, tools, prompt: "Be brief." }).invoke({ messages: "Go." }));
});

pattern(
  "a router and a chain that read the same words",
  ['{"route":"poem"}', "Roses.", "Violets."],
  [],
  async ({ parts }) => {
    const { model } = parts([]);
    const chain = (system) =>
      ChatPromptTemplate.fromMessages([
        ["system", system],
        ["user", "{input}"],
      ])
        .pipe(model)
        .pipe(new StringOutputParser());
    const graph = new StateGraph(Annotation.Root({ input: Annotation(), said: list() }))
      .addNode("write", async ({ input }) => {
        const { route } = await model.withStructuredOutput(z.object({ route: z.string() })).invoke(input);
        return {
          said: [route, await chain("First line.").invoke({ input }), await chain("Second line.").invoke({ input })],
        };
      })
      .addEdge(START, "write");
    return graph.compile().invoke({ input: "Flowers." });
  },
);

const numbered = () => {
  let asked = 0;
  return () => ({ text: `Draft ${++asked}.` });
};
pattern("workers that draft the same thing side by side", numbered, [], async ({ parts }) => {
  const { model } = parts([]);
  const graph = new StateGraph(Annotation.Root({ drafts: list() }))
    .addNode("draft", async () => ({ drafts: (await model.invoke("Write a slogan.")).text }))
    .addConditionalEdges(START, () => [1, 2, 3].map(() => new Send("draft", {})));
  return (await graph.compile().invoke({})).drafts.toSorted();
});

pattern("a loop that drafts until a judge is content", numbered, [], async ({ parts }) => {
  const { model } = parts([]);
  const graph = new StateGraph(Annotation.Root({ drafts: list() }))
    .addNode("draft", async () => ({ drafts: (await model.invoke("Write a slogan.")).text }))
    .addEdge(START, "draft")
    .addConditionalEdges("draft", ({ drafts }) => (drafts.at(-1) === "Draft 3." ? END : "draft"));
  return graph.compile().invoke({});
});

pattern("the functional API", [[...send("ann"), ...send("bob")], "Done."], ["ann", "bob"], async ({ parts }) => {
  const { model, tools } = parts();
  const ask = task("ask", (messages) => model.bindTools(tools).invoke(messages));
  const call = task("call", (toolCall) => tools[0].invoke(toolCall));
  const agent = entrypoint("agent", async (messages) => {
    for (;;) {
      const reply = await ask(messages);
      if (reply.tool_calls.length === 0) return reply.text;
      messages = [...messages, reply];
      for (const toolCall of reply.tool_calls) messages = [...messages, await call(toolCall)];
    }
  });
  return agent.invoke([{ role: "user", content: "Go." }]);
});
