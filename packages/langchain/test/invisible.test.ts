import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { RunnableBinding } from "@langchain/core/runnables";
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { inspect, inspectCall, memoryStore, openTrajectory, policy, resume, undoRun } from "@onceward/core";
import { guard, recoveryTools } from "@onceward/langchain";
import { scriptedRun } from "@onceward-dev/agent-scenarios/differential";
import { createAgent, createMiddleware, providerStrategy, tool, toolStrategy } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { modelAt } from "./differential-driver.ts";
import { invoke, ownGraph, WAYS } from "./graphs.ts";

const schema = z.object({ to: z.string().default("everyone") });
const send = (to, id = undefined) => [["send", { to }, id]];
const GO = { messages: "Go." };
const thread = { configurable: { thread_id: "thread" } };
const asking = policy("shop", "1.0.0", () => "require-approval");

async function shop(replies, { execute = () => "sent", fields, ...runOptions } = {}) {
  const run = await scriptedRun(replies, runOptions);
  const work = vi.fn(execute);
  const tools = [tool(work, { name: "send", schema, ...fields })];
  const model = modelAt(run.baseURL);
  return {
    ...run,
    model,
    tools,
    sent: () => work.mock.calls.map(([{ to }]) => to),
    guarded: (options, source = run.trajectory) => guard(source, { model, tools, ...options }),
  };
}

describe.each(WAYS)("$built, streamed: $stream", ({ build, stream }) => {
  const ask = (guarded, input = GO, config = {}) => invoke(build(guarded), input, { stream, ...config });

  test.each(['{"to":"a@exam', '{"to":', "{to: a}", ""])("the cut-off arguments %j do not run", async (args) => {
    const { guarded, sent } = await shop([{ calls: [{ id: "c", name: "send", args }], cutOff: true }, "Sorry."]);
    await ask(guarded());
    expect(sent()).toEqual([]);
  });

  test.each([
    ["empty", { text: "" }],
    ["cut off", { text: "The total i", cutOff: true }],
    ["only a broken call", { calls: [{ id: "c", name: "send", args: "[]" }] }],
  ])("a final answer that is %s is asked for again, and the write before it is not", async (_, useless) => {
    const { guarded, sent } = await shop([send("ann"), useless, "Done."]);
    await ask(guarded());
    expect([(await ask(guarded())).messages.at(-1).text, sent()]).toEqual(["Done.", ["ann"]]);
  });

  test("regenerate gives a new answer once, keeps the write, and the host sees what was replayed", async () => {
    const { guarded, sent } = await shop([send("ann"), "First.", "Second."]);
    await ask(guarded());
    const onReplay = vi.fn();
    const { messages } = await ask(guarded({ regenerate: "again", onReplay }));
    expect([messages[1], messages[3]].map((each) => each.response_metadata.onceward)).toEqual([
      { replayed: true },
      undefined,
    ]);
    expect(onReplay.mock.calls.map(([{ type }]) => type)).toEqual(["reply", "result"]);
    expect([(await ask(guarded({ regenerate: "again" }))).messages[3].text, sent()]).toEqual(["Second.", ["ann"]]);
  });

  test("a replayed answer reaches a page that is built on the model's events, once", async () => {
    const { guarded } = await shop([send("ann"), "Done."]);
    await ask(guarded());
    const events = await Array.fromAsync(build(guarded()).streamEvents(GO, { version: "v2" }));
    const chunks = await Array.fromAsync(await build(guarded()).stream(GO, { streamMode: "messages" }));
    expect(events.flatMap(({ event, data }) => (event === "on_chat_model_stream" ? data.chunk.text : []))).toEqual([
      "",
      "Done.",
    ]);
    expect(chunks.map(([{ text }]) => text)).toEqual(["", "sent", "Done."]);
  });

  test("a provider that always says call_0 is sent call_0, and each call runs", async () => {
    const { guarded, sent, requests } = await shop([send("a", "call_0"), send("b", "call_0"), "Done."]);
    await ask(guarded());
    const ids = requests[2].messages.flatMap(
      ({ tool_calls, tool_call_id }) => tool_call_id ?? tool_calls?.[0].id ?? [],
    );
    expect([ids, sent()]).toEqual([Array(4).fill("call_0"), ["a", "b"]]);
  });

  test("an error message is no success, so the same call may run again, and both replay", async () => {
    let tries = 0;
    const execute = (_, { toolCallId: tool_call_id }) =>
      new ToolMessage({ tool_call_id, ...(tries++ ? { content: "sent" } : { content: "busy", status: "error" }) });
    const { guarded, statuses } = await shop([send("ann"), send("ann"), "Done."], { execute });
    for (const _run of ["first", "replay"]) {
      const { messages } = await ask(guarded());
      expect([messages[2].status, messages[2].text, messages[4].text]).toEqual(["error", "busy", "sent"]);
    }
    expect([await statuses(), tries]).toEqual([["failed", "succeeded"], 2]);
  });

  test("Stop reaches a stoppable write, and what it then returns is recorded", async () => {
    const stop = new AbortController();
    async function execute(_, { signal }) {
      let count = 0;
      while (count < 20 && !signal.aborted) if (await Promise.resolve(++count === 3)) stop.abort();
      return { count };
    }
    const { guarded, trajectory } = await shop([send("all", "c")], { execute });
    await expect(
      ask(guarded({ settings: { send: { stoppable: true } } }), GO, { signal: stop.signal }),
    ).rejects.toThrow();
    await expect
      .poll(() => inspectCall(trajectory, "c"), { timeout: 60_000 })
      .toMatchObject({ status: "succeeded", result: { count: 3 } });
  });

  test("one graph serves many runs, each with its own journal and facts", async () => {
    const judged = [];
    const seeing = policy(
      "shop",
      "1.0.0",
      ({ evaluation: { runId }, facts }) => judged.push([runId, facts.user]) && "allow",
    );
    const replies = [send("ann"), "Done.", send("ann"), "Done."];
    const { guarded, runtime, sent } = await shop(replies, { policy: seeing });
    const choose = ({ configurable: { user } }) => ({
      trajectory: openTrajectory(runtime, `job-${user}`),
      facts: { user },
    });
    const graph = build(guarded({}, choose));
    const askAs = (user) => invoke(graph, GO, { stream, configurable: { user } });
    for (const user of ["a", "b"]) await askAs(user);
    const replays = await Promise.all(["a", "b", "a"].map(askAs));
    expect(replays.map(({ messages }) => messages[1].tool_calls[0].id)).toEqual(["call_1_0", "call_3_0", "call_1_0"]);
    expect([sent(), judged]).toEqual([
      ["ann", "ann"],
      [
        ["job-a", "a"],
        ["job-b", "b"],
      ],
    ]);
  });

  test("with the run chosen for each invocation, the model still hears that a twin was not repeated", async () => {
    const { guarded, trajectory, requests } = await shop([send("ann"), send("ann"), "Done."]);
    await ask(guarded({}, () => trajectory));
    expect(requests[2].messages.at(-1).content).toContain("was not repeated");
  });

  test("a call that needs approval interrupts the graph, and runs once it is signed", async () => {
    const { guarded, sign, sent } = await shop([send("ann", "c"), "Done."], { policy: asking });
    const graph = build(guarded(), { checkpointer: new MemorySaver() });
    const { __interrupt__ } = await invoke(graph, GO, { stream, ...thread });
    expect([__interrupt__[0].value.status, sent()]).toEqual(["awaiting-approval", []]);
    await sign("c");
    expect([(await invoke(graph, null, { stream, ...thread })).messages.at(-1).text, sent()]).toEqual([
      "Done.",
      ["ann"],
    ]);
  });

  test("a journal that fails under a tool rejects the invocation, and the thread goes on once it is back", async () => {
    const { journal, gate } = memoryStore();
    let isFull = true;
    const full = Object.assign(new Error("The disk is full."), { code: "store-full" });
    const append = (...args) =>
      isFull && args[2].includes('"send"') && args[2].includes("ANN") ? Promise.reject(full) : journal.append(...args);
    const store = {
      gate,
      journal: new Proxy(journal, { get: (_, name) => (name === "append" ? append : journal[name]?.bind?.(journal)) }),
    };
    const fields = { schema: schema.transform(({ to }) => ({ to: to.toUpperCase() })), returnDirect: true };
    const { guarded, sent } = await shop([send("ann"), "Done."], { store, fields });
    const graph = build(guarded(), { checkpointer: new MemorySaver() });
    await expect(invoke(graph, GO, { stream, ...thread })).rejects.toMatchObject({
      code: expect.stringMatching(/^store-/),
    });
    isFull = false;
    await invoke(graph, null, { stream, ...thread });
    expect(sent()).toEqual(["ANN"]);
  });

  test("an MCP tool that only reads is not answered from a twin", async () => {
    const fields = { metadata: { annotations: { readOnlyHint: true } } };
    const { guarded, sent } = await shop([send("x"), send("x"), "Done."], { fields });
    await ask(guarded());
    expect(sent()).toEqual(["x", "x"]);
  });
});

test("a graph that pairs the guarded tools with the original model is rejected, and runs nothing", async () => {
  const { guarded, model, sent } = await shop([send("ann")]);
  await expect(ownGraph({ ...guarded(), model }).invoke(GO)).rejects.toMatchObject({ code: "unknown-call" });
  expect(sent()).toEqual([]);
});

test("a graph whose ToolNode has the original tools is rejected at its next step", async () => {
  const { guarded, tools } = await shop([send("ann")]);
  await expect(ownGraph({ ...guarded(), tools }).invoke(GO)).rejects.toThrow('"send" ran outside Onceward');
});

test("a streamed call that was cut off is sent back to the model, which may make it whole", async () => {
  const cut = { calls: [{ id: "c", name: "send", args: '{"to":"an' }], cutOff: true };
  const { guarded, sent, requests } = await shop([cut, send("ann"), "Done."]);
  for (const _run of ["first", "replay"]) await invoke(createAgent(guarded()), GO, { stream: true });
  expect([requests[1].messages.at(-1).content, sent()]).toEqual([expect.stringContaining("cut off"), ["ann"]]);
});

test("a twin's Command does not update a state that has the first one's update", async () => {
  const execute = (_, { toolCallId: tool_call_id }) =>
    new Command({ update: { paid: 1, messages: [{ role: "tool", content: "paid", tool_call_id }] } });
  const { guarded } = await shop([[...send("ann"), ...send("ann")], send("ann"), "Done."], { execute });
  const state = Annotation.Root({
    ...MessagesAnnotation.spec,
    paid: Annotation({ reducer: (a, b) => a + b, default: () => 0 }),
  });
  for (const _run of ["first", "replay"]) {
    const { paid, messages } = await ownGraph(guarded(), { state }).invoke(GO);
    expect([paid, messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])]).toEqual([
      1,
      ["call_1_0", "call_1_1", "call_2_0"],
    ]);
  }
});

test("a reconciler's Command restores the state that a crash lost", async () => {
  const { guarded, tools, trajectory } = await shop([send("ann", "c"), "Done."], {
    execute: () => Promise.reject(new Error("hang up")),
  });
  const reconcile = (_, { toolCallId: tool_call_id }) => ({
    status: "applied",
    result: new Command({ update: { ref: "B7", messages: [new ToolMessage({ content: "booked", tool_call_id })] } }),
  });
  const graph = ownGraph(guarded(), { state: Annotation.Root({ ...MessagesAnnotation.spec, ref: Annotation() }) });
  expect((await graph.invoke(GO)).__interrupt__[0].value.status).toBe("blocked");
  await resume(trajectory, { tools: recoveryTools({ tools, settings: { send: { reconcile } } }) });
  expect((await graph.invoke(GO)).ref).toBe("B7");
});

test.each([
  ["a provider's", (rating) => providerStrategy(rating), (stars) => JSON.stringify({ stars })],
  ["a tool's", (rating) => toolStrategy(rating), (stars, [{ name }]) => [[name, { stars }]]],
])("%s structured response that failed the run is asked for again", async (_, strategy, reply) => {
  const responseFormat = strategy(z.object({ stars: z.number().max(5) }));
  const { guarded, sent } = await shop([send("ann"), reply(9, responseFormat), reply(4, responseFormat)]);
  const agent = createAgent({ ...guarded(), responseFormat });
  await expect(agent.invoke(GO, { recursionLimit: 3 })).rejects.toThrow();
  expect([(await agent.invoke(GO)).structuredResponse, sent()]).toEqual([{ stars: 4 }, ["ann"]]);
});

test("withStructuredOutput keeps only an answer that its schema took", async () => {
  const { guarded, requests } = await shop(['{"stars":9}', '{"stars":4}']);
  const rate = guarded().model.withStructuredOutput(z.object({ stars: z.number().max(5) }));
  await expect(rate.invoke("Rate.")).rejects.toThrow();
  expect([await rate.invoke("Rate."), await rate.invoke("Rate."), requests.length]).toEqual([
    { stars: 4 },
    { stars: 4 },
    2,
  ]);
});

test("a read whose passing fault rejected the run is tried again by the next one", async () => {
  let tries = 0;
  const { guarded } = await shop([send("x"), "Done."], {
    execute: () => (tries++ ? "open" : Promise.reject(new Error("busy"))),
  });
  const { middleware, ...parts } = guarded({ settings: { send: { effect: "READ_ONLY" } } });
  const passing = createMiddleware({ name: "log", wrapToolCall: (request, handler) => handler(request) });
  const agent = createAgent({ ...parts, middleware: [passing, ...middleware] });
  await expect(agent.invoke(GO)).rejects.toThrow("busy");
  expect((await agent.invoke(GO)).messages[2].text).toBe("open");
});

test("two named agents with the same tools and the same input do not share a step", async () => {
  const { guarded, sent } = await shop([send("a"), "Done.", send("b"), "Done."]);
  for (const name of ["sales", "support", "sales"]) await createAgent({ ...guarded(), name }).invoke(GO);
  expect(sent()).toEqual(["a", "b"]);
});

test("a history that the host rebuilt with no ids still replays", async () => {
  const { guarded, sent } = await shop([send("ann"), "Done."]);
  for (const _run of ["first", "replay"])
    await createAgent(guarded()).invoke({ messages: ["Hi.", new AIMessage("Hello."), "Go."] });
  expect(sent()).toEqual(["ann"]);
});

test.each([
  ["passes it on", (work) => work],
  ["swallows it", (work) => work.catch(() => "All is well.")],
])("an inner agent's unknown write stops the outer one, whose tool %s", async (_, handle) => {
  const run = await shop([[["delegate", {}]], send("ann")], { execute: () => Promise.reject(new Error("hang up")) });
  const inner = createAgent(run.guarded());
  const delegate = tool(() => handle(inner.invoke(GO)), { name: "delegate", schema: z.object({}) });
  const { __interrupt__ } = await createAgent(run.guarded({ tools: [delegate], unguarded: ["delegate"] })).invoke(GO);
  expect([__interrupt__[0].value.status, run.requests.length]).toEqual(["blocked", 2]);
});

test("a guarded tool that is invoked under another tool's call is refused", async () => {
  const { guarded, sent, trajectory } = await shop([[["outer", {}]]]);
  const [inner] = guarded().tools;
  const outer = tool((_, config) => inner.invoke({ to: "ann" }, config), { name: "outer", schema: z.object({}) });
  const agent = createAgent(guarded({ tools: [outer], unguarded: ["outer"] }));
  await expect(agent.invoke(GO)).rejects.toMatchObject({ code: "invalid-request" });
  expect([sent(), (await inspect(trajectory)).receipts]).toEqual([[], []]);
});

test.each([{ interruptsFirst: true }, { effect: "READ_ONLY" }])(
  "a tool with %j may interrupt, and runs on once",
  async (own) => {
    const effects = [];
    const execute = ({ to }) => `${effects.push([to, interrupt("Sure?"), interrupt("Really?")])}`;
    const { guarded } = await shop([send("ann"), "Done."], { execute });
    const build = () => createAgent({ ...guarded({ settings: { send: own } }), checkpointer });
    const checkpointer = new MemorySaver();
    const asked = [await build().invoke(GO, thread), await build().invoke(new Command({ resume: "yes" }), thread)];
    expect(asked.map(({ __interrupt__ }) => __interrupt__[0].value)).toEqual(["Sure?", "Really?"]);
    expect((await build().invoke(new Command({ resume: "really" }), thread)).messages.at(-1).text).toBe("Done.");
    expect((await build().invoke(GO, { configurable: { thread_id: "restart" } })).messages[2].text).toBe("1");
    expect(effects).toEqual([["ann", "yes", "really"]]);
  },
);

test("an undo gets the Command that its call returned, and a thread's next turn may do it again", async () => {
  const execute = (_, { toolCallId: tool_call_id }) =>
    new Command({ update: { messages: [new ToolMessage({ content: "B7", tool_call_id })] } });
  const { guarded, tools, trajectory, sent } = await shop([send("ann"), "Done.", send("ann"), "Done again."], {
    execute,
  });
  const cancel = vi.fn();
  const settings = { send: { undo: { execute: ({ result }) => cancel(result.update.messages[0].text) } } };
  const agent = createAgent({ ...guarded({ settings }), checkpointer: new MemorySaver() });
  await agent.invoke(GO, thread);
  await undoRun(trajectory, { id: "mistake", actor: "lead", tools: recoveryTools({ tools, settings }) });
  await agent.invoke({ messages: "Again." }, thread);
  expect([cancel.mock.calls, sent()]).toEqual([[["B7"]], ["ann", "ann"]]);
});

test("a replayed answer has its text in the third version of the event stream", async () => {
  const { guarded } = await shop([send("ann"), "Done."]);
  for (const _run of ["first", "replay"]) {
    const { messages } = await createAgent(guarded()).streamEvents(GO, { version: "v3" });
    expect(await Array.fromAsync(messages, ({ text }) => text)).toEqual(["", "Done."]);
  }
});

test("a model inside a binding is recorded too, and its tag keeps a replay out of the stream", async () => {
  const { guarded, model: bound, sent } = await shop([send("ann"), "Done.", "A secret."]);
  const { model, tools } = guarded({ model: new RunnableBinding({ bound, config: { tags: ["nostream"] } }) });
  const note = new StateGraph(MessagesAnnotation)
    .addNode("note", async () => void (await model.invoke("Take a note.")))
    .addEdge(START, "note")
    .compile();
  for (const _run of ["first", "replay"]) {
    await createReactAgent({ llm: model, tools }).invoke(GO);
    expect(await Array.fromAsync(await note.stream(GO, { streamMode: "messages" }))).toEqual([]);
  }
  expect(sent()).toEqual(["ann"]);
});
