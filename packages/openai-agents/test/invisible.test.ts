import { inspectCall, openTrajectory, policy, resume } from "@onceward/core";
import { currentRun, guard, mcpTools, recoveryTools, tool, withRun } from "@onceward/openai-agents";
import { scriptedRun } from "@onceward-dev/agent-scenarios/differential";
import { Agent, Runner, RunState, run } from "@openai/agents";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { modelAt } from "./differential-driver.ts";

const send = (to, id = undefined) => [["send", { to }, id]];
const asking = policy("shop", "1.0.0", () => "require-approval");
const hangUp = () => Promise.reject(new Error("hang up"));

async function shop(replies, { execute = () => "sent", fields, api = "chat", ...runOptions } = {}) {
  const scripted = await scriptedRun(replies, runOptions);
  const work = vi.fn(execute);
  const tools = [
    tool({ name: "send", description: "Sends", parameters: z.object({ to: z.string() }), execute: work, ...fields }),
  ];
  const model = await modelAt(scripted.baseURL, "front", api);
  return {
    ...scripted,
    model,
    tools,
    sent: () => work.mock.calls.map(([{ to }]) => to),
    agent: (options = {}, more = {}, source = scripted.trajectory) =>
      new Agent({ name: "Support", ...guard(source, { model, tools, ...options }), ...more }),
  };
}

describe.each([false, true])("streamed: %s", (stream) => {
  async function ask(agent, input = "Go.", options = {}, runner = { run }) {
    const result = await runner.run(agent, input, { stream, ...options });
    if (stream) await Promise.all([Array.fromAsync(result), result.completed]);
    return result;
  }
  const outputType = z.object({ stars: z.number().refine((stars) => stars <= 5) });

  test.each([
    ["is cut off", { text: '{"stars":3}', cutOff: true }],
    ["is not JSON", "Five stars."],
    ["fails a refinement", '{"stars":9}'],
    ["calls a tool that does not exist", [["sned", {}]]],
  ])("a reply that %s is asked for again, and the write before it is not", async (_, useless) => {
    const { agent, sent } = await shop([send("ann"), useless, '{"stars":4}']);
    await ask(agent({}, { outputType })).catch(() => {});
    expect([(await ask(agent({}, { outputType }))).finalOutput, sent()]).toEqual([{ stars: 4 }, ["ann"]]);
  });

  test("an agent with no tools is asked again after an answer that fails its type, and is offered none", async () => {
    const { agent, requests } = await shop(['{"stars":9}', '{"stars":4}']);
    const rater = agent({ tools: [] }, { outputType });
    await expect(ask(rater)).rejects.toThrow();
    expect([(await ask(rater)).finalOutput, requests[1].tools]).toEqual([{ stars: 4 }, undefined]);
  });

  test("a reply with a call that does not exist replays once the runner has gone on with it", async () => {
    const { agent, sent } = await shop([[["sned", {}]], [["sned", {}], ...send("ann")], "Done."]);
    for (const _run of ["first", "replay"])
      await ask(agent(), "Go.", { toolNotFoundBehavior: "return_error_to_model" });
    expect(sent()).toEqual(["ann"]);
  });

  test("bad arguments that ended the run are asked for again", async () => {
    const { agent, sent } = await shop([send(7), send("ann"), "Done."], { fields: { errorFunction: null } });
    await expect(ask(agent())).rejects.toThrow();
    expect([(await ask(agent())).finalOutput, sent()]).toEqual(["Done.", ["ann"]]);
  });

  test("regenerate gives a new answer once, keeps the write, and the host sees what was replayed", async () => {
    const { agent, sent } = await shop([send("ann"), "First.", "Second."]);
    await ask(agent());
    const onReplay = vi.fn();
    const result = await run(agent({ regenerate: "again", onReplay }), "Go.", { stream });
    const events = stream ? await Array.fromAsync(result) : [];
    const responses = stream
      ? events.flatMap(({ data }) => (data?.type === "response_done" ? data.response : []))
      : result.rawResponses;
    expect(onReplay.mock.calls.map(([{ type }]) => type)).toEqual(["reply", "result"]);
    expect(responses.map(({ providerData }) => providerData?.onceward)).toEqual([{ replayed: true }, undefined]);
    expect([(await ask(agent({ regenerate: "again" }))).finalOutput, sent()]).toEqual(["Second.", ["ann"]]);
  });

  test("a provider that always says call_0 is sent call_0, and each call runs", async () => {
    const { agent, sent, requests } = await shop([send("a", "call_0"), send("b", "call_0"), "Done."]);
    await ask(agent());
    const ids = requests[2].messages.flatMap(
      ({ tool_calls, tool_call_id }) => tool_call_id ?? tool_calls?.[0].id ?? [],
    );
    expect([ids, sent()]).toEqual([Array(4).fill("call_0"), ["a", "b"]]);
  });

  test("an image's bytes replay as bytes", async () => {
    const image = { type: "image", image: { data: new Uint8Array([137, 80]), mediaType: "image/png" } };
    const { agent, sent } = await shop([send("ann"), "Seen."], { execute: () => image, api: "responses" });
    for (const _run of ["first", "replay"]) expect((await ask(agent())).newItems[1].output).toEqual(image);
    expect(sent()).toEqual(["ann"]);
  });

  test("Stop reaches a stoppable write, and what it then returns is recorded", async () => {
    const stop = new AbortController();
    async function execute(_args, _context, { signal }) {
      let count = 0;
      while (count < 20 && !signal.aborted) if (await Promise.resolve(++count === 3)) stop.abort();
      return { count };
    }
    const { agent, trajectory } = await shop([send("all", "c")], { execute });
    await ask(agent({ settings: { send: { stoppable: true } } }), "Go.", { signal: stop.signal }).catch(() => {});
    await expect
      .poll(() => inspectCall(trajectory, "c"), { timeout: 60_000 })
      .toMatchObject({ status: "succeeded", result: { count: 3 } });
  });

  test("one agent serves many runs, each with its own journal and facts", async () => {
    const judged = new Set();
    const seeing = policy(
      "shop",
      "1.0.0",
      ({ evaluation: { runId }, facts }) => judged.add(`${runId} ${facts.user}`) && "allow",
    );
    const { agent, runtime, sent } = await shop([send("ann"), "Done.", send("ann"), "Done."], { policy: seeing });
    const support = agent({}, {}, currentRun);
    const askAs = (user) =>
      withRun({ trajectory: openTrajectory(runtime, `job-${user}`), facts: { user } }, () => ask(support));
    for (const user of ["a", "b"]) await askAs(user);
    const replays = await Promise.all(["a", "b", "a"].map(askAs));
    expect(replays.map(({ newItems }) => newItems[0].rawItem.callId)).toEqual(["call_1_0", "call_3_0", "call_1_0"]);
    expect([sent(), [...judged]]).toEqual([
      ["ann", "ann"],
      ["job-a a", "job-b b"],
    ]);
    await expect(ask(support)).rejects.toThrow("No run is chosen");
  });

  test("agents are told apart by name under a runner with tracing disabled too", async () => {
    const { agent, sent } = await shop([send("a"), "Done.", send("b"), "Done."]);
    const runner = new Runner({ tracingDisabled: true });
    for (const name of ["Sales", "Support", "Sales"]) await ask(agent({}, { name }), "Go.", {}, runner);
    expect(sent()).toEqual(["a", "b"]);
  });

  test("a context that has a replayed call's change, or a twin's, does not get it twice", async () => {
    const execute = (_, { context }) => ++context.paid;
    const { agent } = await shop([send("ann"), send("ann"), "Done."], { execute });
    const context = { paid: 0 };
    for (const _run of ["first", "replay"]) await ask(agent(), "Go.", { context });
    const unrecorded = { paid: 0 };
    await ask(agent({ recordContext: false }), "Go.", { context: unrecorded });
    expect([context, unrecorded]).toEqual([{ paid: 1 }, { paid: 0 }]);
  });

  test.each(["asTool", "a tool of the host's"])("an unknown write inside %s halts the outer run", async (how) => {
    const { agent, requests } = await shop([[["Support", { input: "Go." }]], send("ann")], { execute: hangUp });
    const inner = agent();
    const execute = () => run(inner, "Go.").catch(() => "All is well.");
    const delegate =
      how === "asTool"
        ? inner.asTool({})
        : tool({ name: "Support", description: "", parameters: z.object({}), execute });
    const error = await ask(agent({ tools: [delegate], unguarded: ["Support"] }, { name: "Manager" })).catch(
      (error) => error,
    );
    expect([(error.error ?? error).code, requests.length]).toEqual(["blocked", 2]);
  });

  test("an approval inside asTool pauses the outer run, which goes on from its saved state", async () => {
    const replies = [[["Support", { input: "Go." }]], send("ann", "c"), "Sent.", "Done."];
    const { agent, sign, sent } = await shop(replies, { policy: asking });
    const manager = () => agent({ tools: [agent().asTool({})], unguarded: ["Support"] }, { name: "Manager" });
    const { state, interruptions } = await ask(manager());
    await sign(interruptions[0].rawItem.callId);
    const resumed = manager();
    const { finalOutput } = await ask(resumed, await RunState.fromString(resumed, state.toString()));
    expect([finalOutput, sent()]).toEqual(["Done.", ["ann"]]);
  });

  describe("the tools of an MCP server", () => {
    function fileServer() {
      const inputSchema = { type: "object", properties: { to: { type: "string" } } };
      const server = {
        name: "files",
        text: "unset",
        listTools: async () => [
          { name: "read", inputSchema, annotations: { readOnlyHint: true } },
          { name: "send", inputSchema, annotations: { idempotentHint: true } },
        ],
        async callTool(name, { to }) {
          if (to === "locked") return Object.assign([{ type: "text", text: "It is locked." }], { isError: true });
          if (name === "send") server.text = to;
          return [{ type: "text", text: server.text }];
        },
      };
      return server;
    }
    const read = [["read", {}]];

    test.each([
      [false, "off"],
      [true, "on"],
    ])("read afresh, and with trustHints %s leave on, off, on as %s", async (trustHints, ending) => {
      const { agent } = await shop([read, send("on"), read, send("off"), send("on"), "Done."]);
      const server = fileServer();
      const { newItems } = await ask(agent({ tools: await mcpTools(server), trustHints }));
      expect([newItems[5].output, server.text]).toEqual([{ type: "text", text: "on" }, ending]);
    });

    test("send the provider what mcpServers does, and an error result is a failure", async () => {
      const bare = await shop([send("locked"), "Sorry."]);
      await ask(new Agent({ name: "Support", model: bare.model, mcpServers: [fileServer()] }));
      const { agent, requests, statuses } = await shop([send("locked"), "Sorry."]);
      await ask(agent({ tools: await mcpTools(fileServer()) }));
      expect([requests, await statuses()]).toEqual([bare.requests, ["failed"]]);
    });
  });
});

describe("a tool's own checks", () => {
  const editable = policy("shop", "1.0.0", () => ({ decision: "require-approval", editable: ["to"] }));
  const notEve = (type) => ({
    name: "not Eve",
    run: async ({ toolCall }) => ({
      behavior: toolCall.arguments.includes("eve") ? { type, message: "Not Eve." } : { type: "allow" },
    }),
  });
  async function paused(to, fields) {
    const shopped = await shop([send(to, "c"), "Done."], { policy: editable, fields });
    const support = shopped.agent();
    const { state } = await run(support, "Go.");
    const sweep = () => resume(shopped.trajectory, { tools: recoveryTools({ tools: shopped.tools }) });
    return { ...shopped, state, sweep, goOn: () => run(support, state) };
  }

  test.each(["rejectContent", "throwException"])(
    "keep recovery from a signed call that a guardrail would %s",
    async (type) => {
      const { sign, sweep, goOn, sent } = await paused("eve", { inputGuardrails: [notEve(type)] });
      await sign("c");
      await sweep();
      await goOn().catch(() => {});
      await sweep();
      expect(sent()).toEqual([]);
    },
  );

  test("keep recovery from a signed call that still needs the host's approval", async () => {
    const { sign, sweep, goOn, sent, state } = await paused("ann", { needsApproval: true });
    await sign("c");
    await sweep();
    expect(sent()).toEqual([]);
    state.approve(state.getInterruptions()[0]);
    expect([(await goOn()).finalOutput, sent()]).toEqual(["Done.", ["ann"]]);
  });

  test.each([
    ["ann", "eve", [], "cancelled"],
    ["eve", "ann", ["ann"], "succeeded"],
  ])("show a guardrail an edit from %s to %s", async (to, edited, effects, status) => {
    const { sign, goOn, sent, statuses } = await paused(to, { inputGuardrails: [notEve("rejectContent")] });
    await sign("c", { args: { to: edited } });
    await goOn();
    expect([sent(), await statuses()]).toEqual([effects, [status]]);
  });

  test("show needsApproval an edit, and pause again for it", async () => {
    const { sign, goOn, sent, state } = await paused("ann", { needsApproval: async (_, { to }) => to === "all" });
    await sign("c", { args: { to: "all" } });
    const { interruptions } = await goOn();
    expect([interruptions.length, sent()]).toEqual([1, []]);
    state.approve(interruptions[0]);
    expect([(await goOn()).finalOutput, sent()]).toEqual(["Done.", ["all"]]);
  });
});
