import { inspect, NotAppliedError } from "@onceward/core";
import { guard, tool } from "@onceward/openai-agents";
import { LARGE_REFUND, newWorld } from "@onceward-dev/agent-scenarios";
import { Agent, run, tool as sdkTool, toolNamespace, webSearchTool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { expect, test, vi } from "vitest";
import { z } from "zod";

const driver = new URL("driver.ts", import.meta.url);
const definition = { name: "work", description: "Works", parameters: z.object({}), execute: () => "done" };
const calling = (name, options = {}) =>
  new ScriptedModel([[functionCall(name, {}, { callId: `call_${name}`, ...options })], [assistantMessage("Done.")]]);
const agentWith = (trajectory, tools, model = calling("work")) =>
  new Agent({ name: "Support", ...guard(trajectory, { model, tools }) });

async function pausedWorld() {
  const world = await newWorld(driver, { calls: [LARGE_REFUND], tries: 1 });
  return { world, ...(await world.run()) };
}

test("a signed decision lets a saved state go on with no state.approve, and without one it pauses again", async () => {
  const { world, state, paused } = await pausedWorld();
  expect((await world.run({ state })).paused).toEqual(paused);
  await world.sign(paused[0]);
  expect((await world.run({ state })).text).toBe('ok: {"refunded":10001}');
});

test("a saved state whose approved arguments were changed runs nothing", async () => {
  const { world, state, paused } = await pausedWorld();
  await world.sign(paused[0]);
  const { text } = await world.run({ state: { paused: state.paused.replaceAll("10001", "900") }, approve: paused });
  expect(text).toMatch(/^failed: .*other arguments/);
  expect(world.effects()).toEqual([]);
});

test("state.reject cancels the call", async () => {
  const { world, state, paused } = await pausedWorld();
  await world.run({ state, reject: paused });
  expect(await world.statuses()).toEqual(["cancelled"]);
});

test("the tool's own timeout halts the run, where the SDK would let the model retry", async () => {
  const { trajectory } = await newWorld(driver);
  const work = tool({ ...definition, timeoutMs: 20, execute: () => new Promise(() => {}) });
  await expect(run(agentWith(trajectory, [work]), "Go.")).rejects.toMatchObject({
    error: { code: "blocked", outcome: { error: { code: "timed-out" } } },
  });
});

test("errorFunction words a known failure, and cannot swallow a halt", async () => {
  const { trajectory } = await newWorld(driver);
  const errorFunction = vi.fn((_context, error) => `Sorry: ${error.outcome.error.cause.message}`);
  const failing = (error) => [tool({ ...definition, errorFunction, execute: () => Promise.reject(error) })];
  const { newItems } = await run(agentWith(trajectory, failing(new NotAppliedError("Declined."))), "Go.");
  expect(newItems[1].output).toBe("Sorry: Declined.");
  await expect(run(agentWith(trajectory, failing(new Error("hang up"))), "Again.")).rejects.toMatchObject({
    error: { code: "blocked" },
  });
  expect(errorFunction).toHaveBeenCalledTimes(1);
});

test("a tool keeps its context, its namespace and its own needsApproval", async () => {
  const { trajectory } = await newWorld(driver);
  const work = tool({ ...definition, needsApproval: true, execute: (_, { context }) => context.user });
  const tools = toolNamespace({ name: "shop", description: "The shop", tools: [work] });
  const agent = agentWith(trajectory, tools, calling("work", { namespace: "shop" }));
  const { state, interruptions } = await run(agent, "Go.", { context: { user: "customer" } });
  state.approve(interruptions[0]);
  expect((await run(agent, state)).newItems.find(({ output }) => output).output).toBe("customer");
  expect((await inspect(trajectory)).receipts).toMatchObject([{ tool: "work", status: "succeeded" }]);
});

test.each([
  ["the SDK's own tool", sdkTool(definition)],
  ["a tool with another invoke", { ...tool(definition), invoke: async () => "" }],
  ["a hosted tool", webSearchTool()],
])("%s is refused until it is named", async (_, native) => {
  const { trajectory } = await newWorld(driver);
  const options = { model: new ScriptedModel([[assistantMessage("Hi.")]]), tools: [native] };
  expect(() => guard(trajectory, options)).toThrow(`"${native.name}" cannot be guarded`);
  const agent = new Agent({ name: "Support", ...guard(trajectory, { ...options, unguarded: [native.name] }) });
  expect((await run(agent, "Go.")).finalOutput).toBe("Hi.");
});

test("a handoff must be named, and a run that hands off to a guarded agent replays", async () => {
  const { trajectory } = await newWorld(driver);
  const execute = vi.fn(() => "done");
  function triage(unguarded, model, billingModel) {
    const billing = new Agent({
      name: "Billing",
      ...guard(trajectory, { model: billingModel, tools: [tool({ ...definition, execute })] }),
    });
    return new Agent({ name: "Triage", handoffs: [billing], ...guard(trajectory, { model, tools: [], unguarded }) });
  }
  const named = ["transfer_to_Billing"];
  const silent = new ScriptedModel();
  await expect(run(triage([], silent, silent), "Go.")).rejects.toThrow('"transfer_to_Billing", which is not guarded');
  await run(triage(named, calling(named[0]), calling("work")), "Go.");
  expect((await run(triage(named, silent, silent), "Go.")).finalOutput).toBe("Done.");
  expect(execute).toHaveBeenCalledTimes(1);
});

test("where the provider keeps the conversation, equal words are told apart or refused", async () => {
  const { trajectory } = await newWorld(driver);
  const agent = agentWith(
    trajectory,
    [],
    new ScriptedModel([[assistantMessage("First.")], [assistantMessage("Second.")]]),
  );
  await expect(run(agent, "Yes.", { conversationId: "conv_1" })).rejects.toThrow("its own `scope`");
  await run(agent, "Yes.", { previousResponseId: "resp_1" });
  expect((await run(agent, "Yes.", { previousResponseId: "resp_2" })).finalOutput).toBe("Second.");
});

test("the original tool beside the guarded model is refused, and a clone of the agent is not", async () => {
  const { trajectory } = await newWorld(driver);
  const execute = vi.fn(() => "done");
  const tools = [tool({ ...definition, execute })];
  const agent = agentWith(trajectory, tools);
  await expect(run(agent.clone({ tools }), "Go.")).rejects.toThrow('"work", which is not guarded');
  expect(execute).not.toHaveBeenCalled();
  expect((await run(agent.clone({ name: "Billing" }), "Go.")).finalOutput).toBe("Done.");
});
