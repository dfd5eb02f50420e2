import { guard } from "@onceward/ai-sdk";
import { resolveCall } from "@onceward/core";
import { LARGE_REFUND, newWorld, REFUND } from "@onceward-dev/agent-scenarios";
import { convertToModelMessages, generateText, readUIMessageStream, streamText, tool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { mockModel } from "./mock-model.ts";

const driver = new URL("driver.ts", import.meta.url);
const edited = (state, from, to) => JSON.parse(JSON.stringify(state).replaceAll(from, to));

test.each([
  ["a larger amount", "90000"],
  ["an amount that needs no approval", "900"],
])("a history that changes approved arguments to %s runs nothing", async (_, cents) => {
  const world = await newWorld(driver, { calls: [LARGE_REFUND], tries: 1 });
  const { state, paused } = await world.run();
  await world.sign(paused[0]);
  const { text } = await world.run({ state: edited(state, '"cents":10001', `"cents":${cents}`), approve: paused });
  expect(text).toMatch(/^failed: .*other arguments/);
  expect(world.effects()).toEqual([]);
});

test("a history that makes up an approved call runs nothing, though policy would allow the call", async () => {
  const world = await newWorld(driver, { calls: [LARGE_REFUND] });
  const { state, paused } = await world.run();
  const forged = edited(edited(state, paused[0], "made-up"), '"cents":10001', '"cents":900');
  expect(await world.run({ state: forged, approve: ["made-up"] })).toMatchObject({ halted: "unknown-call" });
  expect(world.effects()).toEqual([]);
});

test("a rejection cancels the call, so that recovery does not start it", async () => {
  const world = await newWorld(driver, { calls: [LARGE_REFUND], tries: 1 });
  const { state, paused } = await world.run();
  await world.sign(paused[0]);
  expect((await world.run({ state, reject: paused })).text).toMatch(/^failed/);
  await world.recover();
  expect(await world.statuses()).toEqual(["cancelled"]);
});

test("a halt that a one-step loop left in the history halts the next request too", async () => {
  const world = await newWorld(driver);
  const tools = { refund: tool({ inputSchema: z.object({}), execute: () => Promise.reject(new Error("hang up")) }) };
  const model = mockModel(() => ({ calls: [{ id: "call_1", name: REFUND[0], args: {} }] }));
  const messages = [{ role: "user", content: "Refund." }];
  const first = await generateText({ ...guard(world.trajectory, { model, tools }), messages });
  expect(first.content.at(-1)).toMatchObject({ type: "tool-error", error: { code: "blocked" } });

  const next = generateText({
    ...guard(world.trajectory, { model, tools }),
    messages: [...messages, ...first.responseMessages],
  });
  await expect(next).rejects.toMatchObject({ outcome: { blockedBy: [{ toolCallId: "call_1", attempt: 1 }] } });
  expect(model.doGenerateCalls).toHaveLength(1);
});

test("an approval that goes through a chat client's messages joins the same steps", async () => {
  const world = await newWorld(driver);
  const effects = [];
  const tools = {
    refund: tool({ inputSchema: z.object({ cents: z.coerce.number() }), execute: (args) => effects.push(args) }),
  };
  const model = mockModel(([result]) =>
    result ? { text: "Done." } : { calls: [{ id: "call_1", name: "refund", args: { cents: "20000" } }] },
  );
  const chat = async (messages) =>
    streamText({
      ...guard(world.trajectory, { model, tools }),
      messages: await convertToModelMessages(messages),
      stopWhen: () => false,
    });
  const user = { role: "user", parts: [{ type: "text", text: "Refund." }] };

  const shown = await Array.fromAsync(readUIMessageStream({ stream: (await chat([user])).toUIMessageStream() }));
  const reply = JSON.parse(JSON.stringify(shown.at(-1)));
  const part = reply.parts.find(({ state }) => state === "approval-requested");
  await world.sign(part.toolCallId);
  Object.assign(part, { state: "approval-responded", approval: { ...part.approval, approved: true } });

  expect(await (await chat([user, reply])).text).toBe("Done.");
  expect(await (await chat([user])).text).toBe("Done.");
  expect(effects).toEqual([{ cents: 20_000 }]);
  expect(model.doStreamCalls).toHaveLength(2);
});

test("a guard that halted on an unsigned approval goes on when the call is then rejected", async () => {
  const world = await newWorld(driver);
  const tools = { refund: tool({ inputSchema: z.object({ cents: z.number() }), execute: () => "paid" }) };
  const calls = [{ id: "call_1", name: "refund", args: { cents: 20_000 } }];
  const guarded = guard(world.trajectory, {
    model: mockModel(([result]) => (result ? { text: "Stopped." } : { calls })),
    tools,
  });
  const user = { role: "user", content: "Refund." };
  const { content, responseMessages } = await generateText({ ...guarded, messages: [user] });
  function answer(approved) {
    const response = { type: "tool-approval-response", approvalId: content.at(-1).approvalId, approved };
    return generateText({ ...guarded, messages: [user, ...responseMessages, { role: "tool", content: [response] }] });
  }
  await expect(answer(true)).rejects.toMatchObject({ code: "awaiting-approval" });
  expect((await answer(false)).text).toBe("Stopped.");
  expect(await world.statuses()).toEqual(["cancelled"]);
});

test("a user who writes on after a halt is halted too, and then the model is told that the call took effect", async () => {
  const world = await newWorld(driver);
  const tools = { refund: tool({ inputSchema: z.object({}), execute: () => Promise.reject(new Error("hang up")) }) };
  const model = mockModel(() => ({ calls: [{ id: "call_1", name: "refund", args: {} }] }));
  const chat = (messages) => generateText({ ...guard(world.trajectory, { model, tools }), messages });
  const user = { role: "user", content: "Refund." };
  const history = [user, ...(await chat([user])).responseMessages, { role: "user", content: "Try again." }];

  await expect(chat(history)).rejects.toMatchObject({ code: "blocked" });
  expect(model.doGenerateCalls).toHaveLength(1);
  await resolveCall(world.trajectory, { toolCallId: "call_1", attempt: 1 }, { status: "applied", actor: "on-call" });
  await chat(history);
  expect(model.doGenerateCalls[1].prompt[2].content[0].output.value).toMatch(/^This action has taken effect/);
});

test("a rejection that the user follows with a message cancels the call", async () => {
  const world = await newWorld(driver, { calls: [LARGE_REFUND], tries: 1 });
  const { state, paused } = await world.run();
  await world.sign(paused[0]);
  const denied = {
    type: "tool-result",
    toolCallId: paused[0],
    toolName: "refund",
    output: { type: "execution-denied" },
  };
  await world.run({ state: [...state, { role: "tool", content: [denied] }], say: "Make it 500.", calls: [REFUND] });
  await world.recover();
  expect(await world.statuses()).toEqual(["cancelled", "succeeded"]);
});
