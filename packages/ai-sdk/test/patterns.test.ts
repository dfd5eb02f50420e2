// The agent patterns of the AI SDK's documentation, each run bare, guarded and replayed through the OpenAI provider.
import { experimental_codeModeTool as codeModeTool } from "@ai-sdk/code-mode";
import { guard, guardModel } from "@onceward/ai-sdk";
import { expectInvisible } from "@onceward-dev/agent-scenarios/differential";
import {
  dynamicTool,
  generateText,
  hasToolCall,
  isStepCount,
  Output,
  pruneMessages,
  readUIMessageStream,
  streamText,
  ToolLoopAgent,
  tool,
  toolSearch,
} from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { modelAt } from "./differential-driver.ts";

const inputSchema = z.object({ item: z.string() });
const ORDER = [["order", { item: "tea" }]];
const stopWhen = isStepCount(8);

describe.each([{ stream: false }, { stream: true }])("streamed: $stream", ({ stream }) => {
  /** Runs `program` with the parts that it needs. `agent` is the model and tools, guarded in the runs that have a trajectory. */
  function pattern(replies, program) {
    return expectInvisible(replies, ({ baseURL, trajectory, effect }) => {
      const model = modelAt(baseURL);
      const order = tool({
        inputSchema,
        execute({ item }) {
          effect(item);
          return { ordered: item };
        },
      });
      const agent = (tools = { order }, options = {}) =>
        trajectory ? guard(trajectory, { model, tools, ...options }) : { model, tools };
      return program({ agent, ask, order, model, baseURL, trajectory, effect });
    });
  }

  async function ask(call) {
    const options = { stopWhen, ...(!call.messages && { prompt: "Order tea." }), ...call };
    const result = stream ? streamText(options) : await generateText(options);
    await result.consumeStream?.();
    const [text, messages, calls] = await Promise.all([result.text, result.responseMessages, result.toolCalls]);
    return { text, messages, inputs: calls.map(({ input }) => input), output: call.output && (await result.output) };
  }

  test("an agent that is built once, and chooses its run from each call's options", async () => {
    const { effects } = await pattern([ORDER, "Ordered.", ORDER, "Ordered."], async ({ model, order, trajectory }) => {
      const plain = { model, tools: { order } };
      const chooseRun = ({ ticket }) => ({ ...trajectory, runId: ticket });
      const callOptionsSchema = z.object({ ticket: z.string() });
      const agent = new ToolLoopAgent({ callOptionsSchema, ...(trajectory ? guard(chooseRun, plain) : plain) });
      const texts = [];
      for (const ticket of ["first", "second"]) {
        texts.push(
          await (await agent[stream ? "stream" : "generate"]({ prompt: "Order tea.", options: { ticket } })).text,
        );
      }
      return texts;
    });
    expect(effects).toEqual(["tea", "tea"]);
  });

  test("a chain, whose second step takes the first one's text", () =>
    pattern(["Green tea.", ORDER, "Ordered."], async ({ agent }) => {
      const { text } = await ask({ ...agent({}), prompt: "Suggest a drink." });
      return ask({ ...agent(), prompt: `Order ${text}` });
    }));

  test("routing on a structured answer", () =>
    pattern(['{"result":"orders"}', ORDER, "Ordered."], async ({ agent }) => {
      const { output } = await ask({ ...agent({}), output: Output.choice({ options: ["orders", "billing"] }) });
      return ask({ ...agent(), instructions: `You handle ${output}.` });
    }));

  test("two reviewers who differ only in their instructions", async () => {
    const think =
      () =>
      ({ body }) => ({ text: JSON.stringify(body).includes("price") ? "Cheap." : "Fresh." });
    const { result } = await pattern(think, async ({ agent }) => {
      const reviews = [];
      for (const topic of ["price", "taste"])
        reviews.push(await ask({ ...agent({}, { agent: topic }), instructions: topic }));
      return reviews.map(({ text }) => text);
    });
    expect(result).toEqual(["Cheap.", "Fresh."]);
  });

  test("an orchestrator's plan, and a worker for each item", () =>
    pattern(
      ['{"elements":["tea","milk"]}', ORDER, "Tea.", [["order", { item: "milk" }]], "Milk."],
      async ({ agent }) => {
        const { output } = await ask({ ...agent({}), output: Output.array({ element: z.string() }) });
        const done = [];
        for (const item of output) done.push(await ask({ ...agent(), prompt: `Get ${item}.` }));
        return done;
      },
    ));

  test("an evaluator that sends a draft back", () =>
    pattern(["Draft.", '{"good":false}', "Better.", '{"good":true}'], async ({ agent }) => {
      const output = Output.object({ schema: z.object({ good: z.boolean() }) });
      let { text } = await ask({ ...agent({}), prompt: "Write." });
      while (!(await ask({ ...agent({}), prompt: `Judge: ${text}`, output })).output.good) {
        ({ text } = await ask({ ...agent({}), prompt: `Improve: ${text}` }));
      }
      return text;
    }));

  test("forced tool calls that end at a tool with no execute", () =>
    pattern([ORDER, [["done", { item: "all" }]]], ({ agent, order }) =>
      ask({ ...agent({ order, done: tool({ inputSchema }) }, { unguarded: ["done"] }), toolChoice: "required" }),
    ));

  test("a stop condition on a tool call", () =>
    pattern([ORDER], ({ agent }) => ask({ ...agent(), stopWhen: hasToolCall("order") })));

  test("prepareStep, which changes the model and the tools", () =>
    pattern([ORDER, "Ordered."], ({ agent, baseURL, trajectory }) => {
      const larger = modelAt(baseURL, "larger");
      const prepareStep = ({ model, stepNumber }) =>
        stepNumber === 0 ? {} : { model: trajectory ? guardModel(model, larger) : larger, activeTools: [] };
      return ask({ ...agent(), prepareStep });
    }));

  test("prepareStep, which prunes every call, so that each step reads the same", async () => {
    const { effects } = await pattern([ORDER, [["order", { item: "milk" }]], "Ordered."], ({ agent }) =>
      ask({ ...agent(), prepareStep: ({ messages }) => ({ messages: pruneMessages({ messages, toolCalls: "all" }) }) }),
    );
    expect(effects).toEqual(["tea", "milk"]);
  });

  test("a subagent that streams its progress, and is asked the same thing twice", async () => {
    const delegate = [["delegate", { item: "a drink" }]];
    const replies = [delegate, ORDER, "Tea.", delegate, [["order", { item: "milk" }]], "Milk.", "Both ordered."];
    const { effects } = await pattern(replies, ({ agent }) => {
      const subagent = tool({
        inputSchema,
        async *execute({ item }) {
          const result = streamText({ ...agent(), prompt: `Order ${item}.`, stopWhen });
          for await (const message of readUIMessageStream({ stream: result.toUIMessageStream() })) {
            yield message.parts.findLast(({ type }) => type === "text")?.text ?? "Working.";
          }
        },
      });
      return ask(agent({ delegate: subagent }, { unguarded: ["delegate"] }));
    });
    expect(effects).toEqual(["tea", "milk"]);
  });

  test("a tool that the user approves", () =>
    pattern([ORDER, "Ordered."], async ({ agent, order }) => {
      const toolApproval = { order: "user-approval" };
      const parts = () => ({ toolApproval, ...agent({ order }, { toolApproval }) });
      const user = { role: "user", content: "Order tea." };
      const { messages } = await ask({ ...parts(), messages: [user] });
      const { approvalId } = messages[0].content.at(-1);
      const answer = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] };
      return ask({ ...parts(), messages: [user, ...messages, answer] });
    }));

  test("a call that is repaired", async () => {
    const { effects } = await pattern([[["order", { name: "tea" }]], "Ordered."], ({ agent }) =>
      ask({ ...agent(), repairToolCall: async ({ toolCall }) => ({ ...toolCall, input: '{"item":"tea"}' }) }),
    );
    expect(effects).toEqual(["tea"]);
  });

  test("a dynamic tool with a context", () =>
    pattern([ORDER, "Ordered."], ({ agent, effect }) => {
      const contextSchema = z.object({ shop: z.string() });
      const order = dynamicTool({
        inputSchema,
        contextSchema,
        execute: (_, { context }) => effect(context) ?? "Done.",
      });
      return ask({ ...agent({ order }), toolsContext: { order: { shop: "corner" } } });
    }));

  test("a tool that is found by a search", async () => {
    const { effects } = await pattern([[["search", { query: "order" }]], ORDER, "Ordered."], ({ agent, order }) =>
      ask(agent({ search: toolSearch(), order: { ...order, deferLoading: true } })),
    );
    expect(effects).toEqual(["tea"]);
  });

  test("code mode", async () => {
    const js = 'return [await tools.order({ item: "tea" }), await tools.order({ item: "milk" })];';
    const { effects } = await pattern([[["script", { js }]], "Ordered."], ({ agent, order }) =>
      ask({
        ...agent({ script: codeModeTool(), order }, { unguarded: ["script"] }),
        experimental_toolCallers: { order: ["script"] },
      }),
    );
    expect(effects).toEqual(["tea", "milk"]);
  });
});
