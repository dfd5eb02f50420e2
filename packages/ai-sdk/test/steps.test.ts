import { readFileSync } from "node:fs";
import { guard } from "@onceward/ai-sdk";
import { memoryStore } from "@onceward/core";
import { generateText, jsonSchema, Output, ToolLoopAgent } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { newJob, PAY } from "./job.ts";

const payments = (count) => Array.from({ length: count }, (_, index) => [["pay", { cents: index + 1 }]]);
const small = z.object({ count: z.number().refine((count) => count < 5) });

describe.each([{ stream: false }, { stream: true }])("streamed: $stream", (mode) => {
  test.each([
    ["empty", { text: "" }],
    ["cut off", { text: "I have pa", cutOff: true }],
    ["cut off after a call", { calls: [{ id: "call_2", name: "pay", args: { cents: 5 } }], cutOff: true }],
  ])("a reply that is %s is asked for again, and the call before it is not", async (_, useless) => {
    const job = await newJob([PAY, useless, "Paid."], mode);
    await job.ask();
    expect([(await job.ask()).text, (await job.ask()).text, job.paid]).toEqual(["Paid.", "Paid.", [500]]);
  });

  test.each([
    ["is no JSON", Output.object({ schema: small }), "Two.", '{"count":2}'],
    ["fails a refinement", Output.object({ schema: small }), '{"count":20}', '{"count":2}'],
    ["is no choice", Output.choice({ options: ["paid"] }), '{"result":"maybe"}', '{"result":"paid"}'],
    ["has a wrong element", Output.array({ element: z.number() }), '{"elements":["a"]}', '{"elements":[1]}'],
  ])("an answer that %s is asked for again", async (_, output, wrong, right) => {
    const job = await newJob([PAY, wrong, right], mode);
    await expect(job.ask({}, { output })).rejects.toThrow("No object generated");
    expect([(await job.ask({}, { output })).text, (await job.ask({}, { output })).text]).toEqual([right, right]);
    expect(job.paid).toEqual([500]);
  });

  test.each(['{"cents":5', '{"amount":5}'])(
    "a reply cut off at %s replays, since the loop went on from it",
    async (args) => {
      const job = await newJob([{ calls: [{ id: "call_0", name: "pay", args }], cutOff: true }, PAY, "Paid."], mode);
      expect([(await job.ask()).text, (await job.ask()).text, job.paid]).toEqual(["Paid.", "Paid.", [500]]);
    },
  );

  test("a reply that ignores toolChoice is asked for again", async () => {
    const job = await newJob(["No.", PAY], mode);
    const call = { toolChoice: "required", stopWhen: () => true };
    await expect(job.ask({}, call)).rejects.toThrow();
    await job.ask({}, call);
    expect(job.paid).toEqual([500]);
  });

  test("regenerate gets a new answer for each id, and keeps every step that made a call", async () => {
    const job = await newJob([PAY, "First.", "Second.", [["pay", { cents: 1 }]], "Third.", "Fourth."], mode);
    const texts = [];
    for (const regenerate of [undefined, "a", "a", undefined, "b", "c"])
      texts.push((await job.ask({ regenerate })).text);
    expect(texts).toEqual(["First.", "Second.", "Second.", "Second.", "Third.", "Fourth."]);
    expect(job.paid).toEqual([500, 1]);
  });

  test("the host can see what was replayed", async () => {
    const job = await newJob([PAY, "Paid."], mode);
    const replays = [];
    const onReplay = ({ type }) => replays.push(type);
    expect([(await job.ask({ onReplay })).finalStep.providerMetadata?.onceward, replays]).toEqual([undefined, []]);
    expect((await job.ask({ onReplay })).finalStep.providerMetadata.onceward).toEqual({ replayed: true });
    expect(replays).toEqual(["reply", "result", "reply"]);
  });

  test.each([
    ["azure", "previousResponseId"],
    ["google", "previousInteractionId"],
  ])("turns that differ only in %s's %s are two steps", async (namespace, name) => {
    const job = await newJob(["One.", "Two.", "Three."], mode);
    const texts = [];
    for (const id of [undefined, "a", "b", "a"]) {
      texts.push((await job.ask({}, { providerOptions: { [namespace]: { [name]: id } } })).text);
    }
    expect(texts).toEqual(["One.", "Two.", "Three.", "Two."]);
  });

  test("a conversation that the provider keeps is refused when a turn could be a restart", async () => {
    const job = await newJob(["One."], mode);
    const call = { providerOptions: { azure: { conversation: "c1" } } };
    await job.ask({}, call);
    await expect(job.ask({}, call)).rejects.toMatchObject({ code: "invalid-config", message: /scope/ });
  });

  test("turns whose short windows read the same are told apart by the provider's message ids", async () => {
    const job = await newJob(
      payments(4).flatMap((calls) => [calls, "Next?"]),
      { ...mode, api: "responses" },
    );
    let window = [];
    for (const _ of payments(4)) {
      window = (await job.ask({}, { messages: [...window, { role: "user", content: "Yes." }] })).messages.slice(-1);
    }
    expect(job.paid).toEqual([1, 2, 3, 4]);
  });

  test("two agents that run side by side, on a provider that always says call_0, each make their call", async () => {
    const job = await newJob([[["pay", { cents: 1 }, "call_0"]], [["pay", { cents: 2 }, "call_0"]]], mode);
    const run = job.newRun();
    const ask = (agent) =>
      job.ask({}, { ...guard(run, { model: job.model, tools: { pay: job.pay }, agent }), stopWhen: () => true });
    await Promise.all([ask("first"), ask("second")]);
    expect(job.paid.toSorted()).toEqual([1, 2]);
  });

  test("a step with one write makes one read and three appends", async () => {
    async function requestsOf(steps) {
      const store = memoryStore();
      const requests = { read: 0, append: 0 };
      const counted =
        (name) =>
        (...args) => {
          requests[name]++;
          return store.journal[name](...args);
        };
      const journal = { list() {}, prune() {}, read: counted("read"), append: counted("append") };
      await (await newJob([...payments(steps), "Paid."], { ...mode, store: { ...store, journal } })).ask();
      return requests;
    }
    // The final answer costs a read and an append of its own.
    expect([await requestsOf(1), await requestsOf(5)]).toEqual([
      { read: 2, append: 4 },
      { read: 6, append: 16 },
    ]);
  });

  describe("a run of the first release", () => {
    async function oldJob(name, replies) {
      const store = memoryStore();
      const fixture = JSON.parse(readFileSync(new URL("fixtures/release-1.json", import.meta.url), "utf8"));
      for (const [position, record] of fixture[name].records.entries()) {
        await store.journal.append(fixture[name].stream, position, record, false);
      }
      return newJob(replies, { ...mode, store });
    }

    test("replays, with its renamed id, though the agent now has a name", async () => {
      const job = await oldJob("finished", []);
      const { text, outputs } = await job.ask({ agent: "billing" });
      expect([text, outputs, job.paid]).toEqual(["Paid twice.", ["payment 1", "payment 2"], []]);
    });

    test("gets past the answer that failed its schema", async () => {
      const job = await oldJob("stuck", ['{"count":2}']);
      const call = { output: Output.object({ schema: small }) };
      expect([(await job.ask({}, call)).output, (await job.ask({}, call)).output, job.paid]).toEqual([
        { count: 2 },
        { count: 2 },
        [],
      ]);
    });

    test("replays a call that was repaired", async () => {
      const job = await oldJob("repaired", []);
      const repairToolCall = async ({ toolCall }) => ({ ...toolCall, input: '{"cents":500}' });
      expect([(await job.ask({}, { repairToolCall })).outputs, job.paid]).toEqual([["payment 1"], []]);
    });
  });
});

test("an answer to a JSON Schema is recorded only if it fits", async () => {
  const job = await newJob(['{"count":"x"}', '{"count":1}']);
  const output = Output.object({ schema: jsonSchema({ type: "object", properties: { count: { type: "number" } } }) });
  const answers = [];
  for (const _ of [1, 2, 3]) answers.push((await job.ask({}, { output })).output.count);
  expect(answers).toEqual(["x", 1, 1]);
});

test("an agent whose run is chosen for each call is refused without its prepareCall", async () => {
  const job = await newJob([]);
  const { model, tools, prepareCall } = guard(job.newRun, { model: job.model, tools: { pay: job.pay } });
  await expect(generateText({ model, tools, prompt: "Pay." })).rejects.toThrow("No run was chosen");
  const agent = new ToolLoopAgent({ model, tools, prepareCall, toolApproval: { pay: "denied" } });
  await expect(agent.generate({ prompt: "Pay." })).rejects.toThrow("Pass `toolApproval` to guard()");
});
