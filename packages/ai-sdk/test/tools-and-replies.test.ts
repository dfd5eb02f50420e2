import { callContext, guard } from "@onceward/ai-sdk";
import { allowAll, createRuntime, inspect, memoryStore, openTrajectory } from "@onceward/core";
import { generateText, streamText, tool } from "ai";
import { convertArrayToReadableStream, MockLanguageModelV4 } from "ai/test";
import { expect, test } from "vitest";
import { z } from "zod";
import { mockModel, usage } from "./mock-model.ts";

const newRun = () => openTrajectory(createRuntime({ store: memoryStore(), policy: allowAll }), "run");
const inputSchema = z.object({});
const callsWork = () => mockModel(([result]) => result ?? { calls: [{ id: "call_1", name: "work", args: {} }] });

test("a streaming tool reports its progress, runs once, and replays its last output", async () => {
  const trajectory = newRun();
  const work = tool({
    inputSchema,
    async *execute() {
      yield "started";
      yield callContext().toolCallId;
    },
  });
  async function outputs() {
    const { stream } = streamText({ ...guard(trajectory, { model: callsWork(), tools: { work } }), prompt: "Go." });
    return (await Array.fromAsync(stream)).filter(({ type }) => type === "tool-result").map(({ output }) => output);
  }
  expect(await outputs()).toEqual(["started", "call_1", "call_1"]);
  expect(await outputs()).toEqual(["call_1", "call_1"]);
});

test("a streaming write that throws half-way halts the loop", async () => {
  const work = tool({
    inputSchema,
    async *execute() {
      yield "started";
      throw new Error("hang up");
    },
  });
  const running = generateText({
    ...guard(newRun(), { model: callsWork(), tools: { work } }),
    prompt: "Go.",
    stopWhen: () => false,
  });
  await expect(running).rejects.toMatchObject({ code: "blocked" });
});

test.each([
  ["NON_IDEMPOTENT_WRITE", false],
  ["READ_ONLY", true],
])("the caller's abort, during a %s, reaches the tool: %s", async (effect, reaches) => {
  const caller = new AbortController();
  let reached: boolean | undefined;
  const work = tool({
    inputSchema,
    execute(_, { abortSignal }) {
      caller.abort();
      reached = abortSignal.aborted;
    },
  });
  const guarded = guard(newRun(), { model: callsWork(), tools: { work }, settings: { work: { effect } } });
  await Promise.allSettled([generateText({ ...guarded, prompt: "Go.", abortSignal: caller.signal })]);
  expect(reached).toBe(reaches);
});

test("a tool's own needsApproval still pauses", async () => {
  const trajectory = newRun();
  const work = tool({ inputSchema, needsApproval: async () => true, execute: () => "done" });
  const { content } = await generateText({
    ...guard(trajectory, { model: callsWork(), tools: { work } }),
    prompt: "Go.",
  });
  expect(content.at(-1).type).toBe("tool-approval-request");
  expect((await inspect(trajectory)).receipts).toEqual([]);
});

test("a tool that cannot be guarded, or that is added afterwards, is refused until it is named", async () => {
  const options = { model: callsWork(), tools: { work: tool({ inputSchema }) } };
  expect(() => guard(newRun(), options)).toThrow(/"work" cannot be guarded: it has no `execute`/);
  const guarded = guard(newRun(), { ...options, unguarded: ["work"] });
  expect((await generateText({ ...guarded, prompt: "Go." })).toolCalls).toHaveLength(1);
  const tools = { ...guarded.tools, extra: tool({ inputSchema, execute: () => "" }) };
  await expect(generateText({ ...guarded, tools, prompt: "Go." })).rejects.toThrow(/"extra", which is not guarded/);
});

test("a replay keeps reasoning with its signature, files and the reply's time", async () => {
  const trajectory = newRun();
  const providerMetadata = { anthropic: { signature: "signed" } };
  const parts = [
    { type: "response-metadata", id: "reply-1", timestamp: new Date(5) },
    { type: "reasoning-start", id: "0" },
    { type: "reasoning-delta", id: "0", delta: "Hm." },
    { type: "reasoning-delta", id: "0", delta: "", providerMetadata },
    { type: "reasoning-end", id: "0" },
    { type: "file", mediaType: "image/png", data: { type: "data", data: Uint8Array.of(1, 2) } },
    { type: "finish", finishReason: { unified: "stop" }, usage },
  ];
  const model = new MockLanguageModelV4({ doStream: { stream: convertArrayToReadableStream(parts) } });
  await streamText({ ...guard(trajectory, { model, tools: {} }), prompt: "Draw." }).consumeStream();
  const { finalStep } = await generateText({ ...guard(trajectory, { model, tools: {} }), prompt: "Draw." });
  expect(finalStep.content[0]).toMatchObject({ type: "reasoning", text: "Hm.", providerMetadata });
  expect([...finalStep.files[0].uint8Array]).toEqual([1, 2]);
  expect(finalStep.response).toMatchObject({ id: "reply-1", timestamp: new Date(5) });
});

test("a stream that broke off runs no tool and is not recorded", async () => {
  const trajectory = newRun();
  let effects = 0;
  const tools = { work: tool({ inputSchema, execute: () => ++effects }) };
  const stream = convertArrayToReadableStream([
    { type: "tool-call", toolCallId: "call_1", toolName: "work", input: "{}" },
  ]);
  const broken = new MockLanguageModelV4({ doStream: { stream } });
  await streamText({ ...guard(trajectory, { model: broken, tools }), prompt: "Go.", onError() {} }).consumeStream();
  expect(effects).toBe(0);
  const model = callsWork();
  await generateText({ ...guard(trajectory, { model, tools }), prompt: "Go." });
  expect([effects, model.doGenerateCalls.length]).toEqual([1, 1]);
});

test("the same words with another picture are another turn", async () => {
  const model = mockModel(() => ({ text: "Seen." }));
  const guarded = guard(newRun(), { model, tools: {} });
  for (const byte of [1, 2, 1]) {
    const content = [{ type: "file", mediaType: "image/png", data: Uint8Array.of(byte) }];
    await generateText({ ...guarded, messages: [{ role: "user", content }] });
  }
  expect(model.doGenerateCalls).toHaveLength(2);
});

test("callContext says so when no guarded tool is running", () => {
  expect(callContext).toThrow(expect.objectContaining({ code: "invalid-request" }));
});

test("the original tool beside the guarded model is refused", async () => {
  let effects = 0;
  const tools = { work: tool({ inputSchema, execute: () => ++effects }) };
  const running = generateText({ ...guard(newRun(), { model: callsWork(), tools }), tools, prompt: "Go." });
  await expect(running).rejects.toThrow('"work", which is not guarded');
  expect(effects).toBe(0);
});

test("a guarded tool keeps the provider's options and arguments", async () => {
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  const execute = () => "done";
  const shell = { type: "provider", id: "vendor.shell", args: { width: 80 }, inputSchema, execute };
  const tools = { work: tool({ inputSchema, execute, providerOptions }), shell };
  const model = callsWork();
  await generateText({ model, tools, prompt: "Go." });
  await generateText({ ...guard(newRun(), { model, tools }), prompt: "Go." });
  const [original, guarded] = model.doGenerateCalls.map((call) => JSON.stringify(call.tools));
  expect(guarded).toBe(original);
});

test("a message that is sent again with no reply between is the same turn, and after a picture a new one", async () => {
  const model = mockModel(() => ({ text: "Drawn." }));
  const guarded = guard(newRun(), { model, tools: {} });
  const user = { role: "user", content: "Another." };
  const picture = { role: "assistant", content: [{ type: "file", mediaType: "image/png", data: Uint8Array.of(1) }] };
  await generateText({ ...guarded, messages: [user] });
  await generateText({ ...guarded, messages: [user, user] });
  expect(model.doGenerateCalls).toHaveLength(1);
  await generateText({ ...guarded, messages: [user, picture, user] });
  expect(model.doGenerateCalls).toHaveLength(2);
});
