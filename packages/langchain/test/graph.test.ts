import { AIMessage, AIMessageChunk, ToolMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { guard } from "@onceward/langchain";
import { LARGE_REFUND, newWorld } from "@onceward-dev/agent-scenarios";
import {
  createAgent,
  humanInTheLoopMiddleware,
  modelFallbackMiddleware,
  providerStrategy,
  todoListMiddleware,
  tool,
  toolStrategy,
} from "langchain";
import { expect, test, vi } from "vitest";
import { z } from "zod";

const driver = new URL("driver.ts", import.meta.url);
const fields = { name: "work", schema: z.object({}) };
const calling = (id = "call_1") =>
  fakeModel()
    .respondWithTools([{ id, name: "work", args: {} }])
    .respond(new AIMessage("Done."));
const ask = (trajectory, work, { id = undefined, say = "Go.", ...extra } = {}) =>
  createAgent({ ...guard(trajectory, { model: calling(id), tools: [work] }), ...extra }).invoke({ messages: say });

test.each([
  { guard: "none", effects: 2, halted: undefined },
  { guard: undefined, effects: 1, halted: "blocked" },
])(
  "a kill in a write and a restart from the checkpoint, guarded $guard, has $effects effects",
  async ({ guard, effects, halted }) => {
    const world = await newWorld(driver, { guard });
    expect(await world.spawn({ fault: "kill-in-tool" })).toEqual({ killed: true });
    expect((await world.run({ fromCheckpoint: true })).halted).toBe(halted);
    expect(world.effects()).toHaveLength(effects);
  },
);

test.each(["before", "after"])(
  "retry middleware %s the guard lets a pause through, and repeats no write",
  async (retry) => {
    const world = await newWorld(driver, { retry, calls: [LARGE_REFUND] });
    const { state, paused } = await world.run();
    expect(await world.statuses()).toEqual(["awaiting-approval"]);
    await world.sign(paused[0]);
    expect((await world.run({ state, approve: paused, fault: "throw" })).halted).toBe("blocked");
    expect(world.effects()).toHaveLength(1);
  },
);

test("any number of resume values leaves a call paused, and a signed decision needs none", async () => {
  const world = await newWorld(driver, { calls: [LARGE_REFUND] });
  let { state, paused } = await world.run();
  for (let resumes = 0; resumes < 3; resumes++) ({ state, paused } = await world.run({ state, approve: paused }));
  await world.sign(paused[0]);
  expect((await world.run({ fromCheckpoint: true })).text).toBe('ok: {"refunded":10001}');
});

test("with no checkpointer, the run still pauses, and the same input takes it on", async () => {
  const world = await newWorld(driver, { noCheckpointer: true, calls: [LARGE_REFUND] });
  await world.sign((await world.run()).paused[0]);
  expect((await world.run()).text).toBe('ok: {"refunded":10001}');
  expect(world.inferences()).toHaveLength(2);
});

test("a Command updates the state, also as a twin's result under a new id", async () => {
  const { trajectory } = await newWorld(driver);
  const execute = vi.fn(
    (_, { toolCallId }) =>
      new Command({
        update: { user: "customer", messages: [new ToolMessage({ content: "set", tool_call_id: toolCallId })] },
      }),
  );
  for (const id of ["call_1", "call_2"]) {
    const { user, messages } = await ask(trajectory, tool(execute, fields), {
      id,
      say: id,
      stateSchema: z.object({ user: z.string().optional() }),
    });
    expect([user, messages[2].tool_call_id, messages[2].content]).toEqual(["customer", id, "set"]);
  }
  expect(execute).toHaveBeenCalledTimes(1);
});

test("a result that looks like a stored Command stays data", async () => {
  const { trajectory } = await newWorld(driver);
  const data = { "onceward:langchain": { is: "command", json: '{"update":{"messages":[]}}' } };
  const { messages } = await ask(
    trajectory,
    tool(() => data, fields),
  );
  expect(JSON.parse(messages[2].content)).toEqual(data);
});

test.each([
  [
    "has an artifact",
    tool(() => ["text", { rows: 2 }], { ...fields, responseFormat: "content_and_artifact" }),
    { artifact: { rows: 2 } },
  ],
  ["has no schema", tool((input) => (input === undefined ? "text" : "other"), { name: "work" }), {}],
  [
    "returns a message",
    tool((_, { toolCallId }) => new ToolMessage({ content: "text", tool_call_id: toolCallId }), fields),
    {},
  ],
])("a tool that %s gives the same message on a replay", async (_, work, more) => {
  const { trajectory } = await newWorld(driver);
  for (const _run of ["first", "replay"]) {
    expect((await ask(trajectory, work)).messages[2]).toMatchObject({
      content: "text",
      tool_call_id: "call_1",
      ...more,
    });
  }
});

test("a streaming tool reports its progress, and its result is what it returns", async () => {
  const { trajectory } = await newWorld(driver);
  const work = tool(async function* () {
    yield "half";
    return "whole";
  }, fields);
  const agent = createAgent(guard(trajectory, { model: calling(), tools: [work] }));
  const events = await Array.fromAsync(await agent.stream({ messages: "Go." }, { streamMode: "tools" }));
  expect(events).toMatchObject([{}, { data: "half" }, { output: { content: "whole" } }]);
});

test("a structured response replays", async () => {
  const { trajectory } = await newWorld(driver);
  const responseFormat = toolStrategy(z.object({ done: z.boolean() }));
  const model = fakeModel().respondWithTools([{ name: responseFormat[0].name, args: { done: true } }]);
  for (const _run of ["first", "replay"]) {
    const agent = createAgent({ ...guard(trajectory, { model, tools: [] }), responseFormat });
    expect((await agent.invoke({ messages: "Go." })).structuredResponse).toEqual({ done: true });
  }
  expect(model.callCount).toBe(1);
});

test("a write that interrupts the graph by itself blocks the run, with advice", async () => {
  const { trajectory } = await newWorld(driver);
  const guarded = guard(trajectory, { model: calling(), tools: [tool(() => interrupt("Sure?"), fields)] });
  const agent = createAgent({ ...guarded, checkpointer: new MemorySaver() });
  const { __interrupt__ } = await agent.invoke({ messages: "Go." }, { configurable: { thread_id: "thread" } });
  expect(__interrupt__[0].value).toMatchObject({
    status: "blocked",
    error: { message: expect.stringContaining("`unguarded`") },
  });
});

test("the original tool, a middleware's tool and a provider's tool are refused until they are named", async () => {
  const { trajectory } = await newWorld(driver);
  const work = tool(() => "done", fields);
  await expect(ask(trajectory, work, { tools: [work] })).rejects.toThrow('"work", which is not guarded');
  expect(() => guard(trajectory, { model: calling(), tools: [{ type: "web_search" }] })).toThrow(
    '"web_search" cannot be guarded',
  );

  function withTodos(unguarded) {
    const guarded = guard(trajectory, { model: calling(), tools: [work], unguarded });
    return createAgent({ ...guarded, middleware: [todoListMiddleware(), ...guarded.middleware] }).invoke({
      messages: "Go.",
    });
  }
  await expect(withTodos([])).rejects.toThrow('"write_todos", which is not guarded');
  expect((await withTodos(["write_todos"])).messages.at(-1).text).toBe("Done.");
});

test.each([
  [
    "came in chunks",
    () =>
      new AIMessageChunk({
        content: "One ",
        tool_call_chunks: [{ index: 0, id: "call_1", name: "work", args: "{" }],
      }).concat(new AIMessageChunk({ content: "moment.", tool_call_chunks: [{ index: 0, args: "}" }] })),
  ],
  [
    "has standard content blocks",
    () =>
      new AIMessage({
        contentBlocks: [{ type: "text", text: "One moment." }],
        tool_calls: [{ id: "call_1", name: "work", args: {} }],
      }),
  ],
])("a reply that %s replays with its text and its calls", async (_, reply) => {
  const { trajectory } = await newWorld(driver);
  const model = fakeModel().respond(reply()).respond(new AIMessage("Done."));
  for (const _run of ["first", "replay"]) {
    const { messages } = await createAgent(guard(trajectory, { model, tools: [tool(() => "worked", fields)] })).invoke({
      messages: "Go.",
    });
    expect(messages.map(({ text }) => text)).toEqual(["Go.", "One moment.", "worked", "Done."]);
  }
  expect(model.callCount).toBe(2);
});

test("a renamed call is renamed in the copies that the provider sends back", async () => {
  const { trajectory } = await newWorld(driver);
  const work = tool(() => "worked", fields);
  await ask(trajectory, work);
  const call = { id: "call_1", name: "work", args: {} };
  const reply = new AIMessage({
    content: [{ type: "tool_use", ...call }],
    additional_kwargs: { tool_calls: [call] },
    tool_calls: [call],
  });
  const model = fakeModel().respond(reply).respond(new AIMessage("Done."));
  const [, asked, answered] = (
    await createAgent(guard(trajectory, { model, tools: [work] })).invoke({ messages: "Again." })
  ).messages;
  expect(answered.tool_call_id).not.toBe("call_1");
  expect([asked.content[0].id, asked.additional_kwargs.tool_calls[0].id]).toEqual(Array(2).fill(answered.tool_call_id));
});

test("a structured response that took a second attempt replays, with the write between the two", async () => {
  const { trajectory } = await newWorld(driver);
  const responseFormat = toolStrategy(z.object({ done: z.boolean() }));
  const { name } = responseFormat[0];
  const execute = vi.fn(() => "worked");
  const model = fakeModel()
    .respondWithTools([{ id: "call_0", name, args: { done: "perhaps" } }])
    .respondWithTools([{ id: "call_0", name: "work", args: {} }])
    .respondWithTools([{ id: "call_0", name, args: { done: "nearly" } }])
    .respondWithTools([{ id: "call_0", name, args: { done: true } }]);
  for (const _run of ["first", "replay"]) {
    const agent = createAgent({ ...guard(trajectory, { model, tools: [tool(execute, fields)] }), responseFormat });
    expect((await agent.invoke({ messages: "Go." })).structuredResponse).toEqual({ done: true });
  }
  expect([model.callCount, execute.mock.calls.length]).toEqual([4, 1]);
});

test("an agent whose own middleware replaced the guard's is still guarded, through its model", async () => {
  const { trajectory } = await newWorld(driver);
  const execute = vi.fn(() => "worked");
  for (const _run of ["first", "replay"]) {
    expect((await ask(trajectory, tool(execute, fields), { middleware: [] })).messages[2].text).toBe("worked");
  }
  expect(execute).toHaveBeenCalledTimes(1);
});

test("a thread that a kill left in a write does not repeat it under another run id", async () => {
  const world = await newWorld(driver, { tries: 1 });
  await world.spawn({ fault: "kill-in-tool" });
  expect((await world.run({ fromCheckpoint: true, run: "another" })).halted).toBe("unknown-call");
  expect(world.effects()).toHaveLength(1);
});

test("a fallback model's call runs once, as a person edited it", async () => {
  const { trajectory } = await newWorld(driver);
  const execute = vi.fn(({ cents }) => `paid ${cents}`);
  const work = tool(execute, { name: "work", schema: z.object({ cents: z.number() }) });
  const fallback = fakeModel()
    .respondWithTools([{ id: "call_1", name: "work", args: { cents: 900 } }])
    .respond(new AIMessage("Done."));
  const guarded = guard(trajectory, { model: fakeModel().alwaysThrow(new Error("overloaded")), tools: [work] });
  const agent = createAgent({
    ...guarded,
    middleware: [
      modelFallbackMiddleware(fallback),
      humanInTheLoopMiddleware({ interruptOn: { work: true } }),
      ...guarded.middleware,
    ],
    checkpointer: new MemorySaver(),
  });
  const config = { configurable: { thread_id: "thread" } };
  await agent.invoke({ messages: "Go." }, config);
  const decisions = [{ type: "edit", editedAction: { name: "work", args: { cents: 500 } } }];
  const { messages } = await agent.invoke(new Command({ resume: { decisions } }), config);
  expect(messages.slice(-2).map(({ text }) => text)).toEqual(["paid 500", "Done."]);
  expect(execute).toHaveBeenCalledTimes(1);
});

test("calls that come with a provider's structured response run, each under an id of its own", async () => {
  const { trajectory } = await newWorld(driver);
  const execute = vi.fn(() => "worked");
  const reply = (done, ...steps) =>
    new AIMessage({
      content: JSON.stringify({ done }),
      tool_calls: steps.map((step) => ({ id: "call_0", name: "work", args: { step } })),
    });
  const model = fakeModel().respond(reply(false, 1)).respond(reply(false, 2)).respond(reply(true));
  const tools = [tool(execute, { name: "work", schema: z.object({ step: z.number() }) })];
  const responseFormat = providerStrategy(z.object({ done: z.boolean() }));
  await createAgent({ ...guard(trajectory, { model, tools }), responseFormat }).invoke({ messages: "Go." });
  expect(execute.mock.calls.map(([{ step }]) => step)).toEqual([1, 2]);
});
