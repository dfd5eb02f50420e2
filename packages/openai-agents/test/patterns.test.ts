// The patterns of the SDK's guides and examples, each run bare, guarded and replayed through OpenAI's client.
import { guard, tool } from "@onceward/openai-agents";
import { expectInvisible } from "@onceward-dev/agent-scenarios/differential";
import {
  Agent,
  handoff,
  MemorySession,
  OpenAIProvider,
  RunState,
  run,
  setDefaultModelProvider,
  withTrace,
} from "@openai/agents";
import { expect, test } from "vitest";
import { z } from "zod";
import { modelAt, withoutTools } from "./differential-driver.ts";

const send = (to) => [["send", { to }]];
const transfer = (name, args = {}) => [[`transfer_to_${name}`, args]];

/** `program` gets `agent(name, options)`, guarded or not, and `sender(options)`, a tool whose effects are compared. */
function pattern(name, replies, effects, program) {
  test(name, async () => {
    const bare = await expectInvisible(replies, async ({ baseURL, trajectory, effect }) => {
      const resolved = await modelAt(baseURL);
      const sender = ({ also, ...options } = {}) =>
        tool({
          name: "send",
          description: "Sends",
          parameters: z.object({ to: z.string() }),
          execute: ({ to }, { context }) => effect(to) ?? also?.(to, context) ?? `Sent to ${to}.`,
          ...options,
        });
      function agent(name, { model = resolved, tools = [sender()], unguarded, settings, ...options } = {}) {
        const parts = trajectory ? guard(trajectory, { model, tools, unguarded, settings }) : { model, tools };
        return new Agent({ name, ...parts, ...options });
      }
      return program({ agent, sender, baseURL });
    });
    expect(bare.effects).toEqual(effects);
  });
}

pattern("a fixed flow of agents", ["An outline.", '{"good":true}', send("editor"), "Sent."], ["editor"], ({ agent }) =>
  withTrace("Story", async () => {
    const outline = (await run(agent("Outliner", { tools: [] }), "A story.")).finalOutput;
    const checker = agent("Checker", { tools: [], outputType: z.object({ good: z.boolean() }) });
    return [(await run(checker, outline)).finalOutput, (await run(agent("Writer"), outline)).finalOutput];
  }),
);

pattern(
  "routing by a handoff that takes input",
  [transfer("Billing", { why: "refund" }), send("ann"), "Done."],
  ["ann"],
  async ({ agent }) => {
    const heard = [];
    const billing = handoff(agent("Billing"), {
      inputType: z.object({ why: z.string() }),
      onHandoff: (_, input) => void heard.push(input),
    });
    const { finalOutput, lastAgent } = await run(
      agent("Triage", { handoffs: [billing], unguarded: [billing.toolName] }),
      "Go.",
    );
    return [finalOutput, lastAgent.name, heard];
  },
);

pattern(
  "handoffs there and back that drop the tools' items",
  [transfer("Billing"), transfer("Triage"), send("ann"), "Done."],
  ["ann"],
  async ({ agent }) => {
    const triage = agent("Triage", { unguarded: ["transfer_to_Billing"] });
    const billing = agent("Billing", {
      unguarded: ["transfer_to_Triage"],
      handoffs: [handoff(triage, { inputFilter: withoutTools })],
    });
    triage.handoffs = [handoff(billing, { inputFilter: withoutTools })];
    return (await run(triage, "Go.")).finalOutput;
  },
);

const delegate = [["Mailer", { input: "Send the next." }]];
pattern(
  "an agent as a tool, asked the same twice",
  [delegate, send("a"), "Sent a.", delegate, send("b"), "Sent b.", "Done."],
  ["a", "b"],
  async ({ agent }) => {
    const tools = [agent("Mailer").asTool({})];
    return (await run(agent("Manager", { tools, unguarded: ["Mailer"] }), "Go.")).history;
  },
);

pattern(
  "a judge that sends a draft back",
  ["Draft.", '{"pass":false}', "Better.", '{"pass":true}'],
  [],
  async ({ agent }) => {
    const judge = agent("Judge", { tools: [], outputType: z.object({ pass: z.boolean() }) });
    for (let input = [{ role: "user", content: "Write." }]; ; ) {
      const { history, finalOutput } = await run(agent("Writer", { tools: [] }), input);
      if ((await run(judge, history)).finalOutput.pass) return finalOutput;
      input = [...history, { role: "user", content: "Improve it." }];
    }
  },
);

pattern("three agents that get the same input", ["Hola.", "Salut.", "Ciao."], [], async ({ agent }) => {
  const said = [];
  for (const name of ["Spanish", "French", "Italian"])
    said.push((await run(agent(name, { tools: [] }), "Hello.")).finalOutput);
  return said;
});

pattern("a guardrail that is an agent", ['{"homework":true}'], [], async ({ agent }) => {
  const checker = agent("Checker", { tools: [], outputType: z.object({ homework: z.boolean() }) });
  const execute = async ({ input }) => ({ tripwireTriggered: (await run(checker, input)).finalOutput.homework });
  const support = agent("Support", { inputGuardrails: [{ name: "homework", runInParallel: false, execute }] });
  return run(support, "Solve for x.").catch(({ name }) => name);
});

pattern("a tool's guardrails", [[...send("eve"), ...send("ann")], "Done."], ["ann"], async ({ agent, sender }) => {
  const reject = (message) => ({ behavior: { type: "rejectContent", message } });
  const tools = [
    sender({
      inputGuardrails: [
        {
          name: "in",
          run: async ({ toolCall }) =>
            toolCall.arguments.includes("eve") ? reject("Not Eve.") : { behavior: { type: "allow" } },
        },
      ],
      outputGuardrails: [{ name: "out", run: async () => reject("Sent to someone.") }],
    }),
  ];
  return (await run(agent("Support", { tools }), "Go.")).history;
});

pattern("a forced tool whose result is the answer", [send("ann")], ["ann"], async ({ agent }) => {
  const forced = agent("Support", { modelSettings: { toolChoice: "required" }, toolUseBehavior: "stop_on_first_tool" });
  return (await run(forced, "Go.")).finalOutput;
});

pattern(
  "a person in the loop, across a saved state",
  [[...send("ann"), ...send("bob")], "Done."],
  ["ann"],
  async ({ agent, sender }) => {
    const support = () => agent("Support", { tools: [sender({ needsApproval: async (_, { to }) => to !== "me" })] });
    const resumed = support();
    const state = await RunState.fromString(resumed, (await run(support(), "Go.")).state.toString());
    const [ann, bob] = state.getInterruptions();
    state.approve(ann);
    state.reject(bob);
    return (await run(resumed, state)).history;
  },
);

pattern(
  "a session with a short window",
  [send("a"), "More?", send("b"), "More?", send("c"), "More?"],
  ["a", "b", "c"],
  async ({ agent }) => {
    const session = new MemorySession();
    const sessionInputCallback = (history, fresh) => [...history.slice(-1), ...fresh];
    for (const _turn of [1, 2, 3]) await run(agent("Support"), "Yes.", { session, sessionInputCallback });
    return session.getItems();
  },
);

pattern(
  "a conversation that the provider keeps",
  ["More?", send("a"), "More?", send("b"), "More?"],
  ["a", "b"],
  async ({ agent }) => {
    let previousResponseId: string | undefined;
    for (const _turn of [1, 2, 3])
      previousResponseId = (await run(agent("Support"), "Yes.", { previousResponseId })).lastResponseId;
    return previousResponseId;
  },
);

pattern(
  "tools that keep state in the context, and enable each other",
  [[...send("ann"), ...send("bob")], [["close", { to: "all" }]], "Done."],
  ["ann", "bob", "all"],
  async ({ agent, sender }) => {
    const context = { sent: [], totals: { count: 0 }, draft: "x", client: new Map([["log", () => {}]]) };
    function also(to, { sent, totals }) {
      sent.push({ to, at: new Date(0) });
      totals.count++;
    }
    const close = sender({
      name: "close",
      isEnabled: () => context.sent.length > 0,
      also: () => void delete context.draft,
    });
    await run(
      agent("Support", { tools: [sender({ also }), close], instructions: () => `Sent ${context.totals.count}.` }),
      "Go.",
      { context },
    );
    return { ...context, client: context.client.size };
  },
);

pattern("lifecycle hooks and streamed text", [send("ann"), "All done."], ["ann"], async ({ agent }) => {
  const heard = [];
  const support = agent("Support");
  for (const name of ["agent_start", "agent_tool_start", "agent_tool_end", "agent_end"])
    support.on(name, () => heard.push(name));
  const result = await run(support, "Go.", { stream: true });
  return [(await Array.fromAsync(result.toTextStream())).join(""), heard];
});

pattern(
  "a read's own errors and time limit",
  [
    [
      ["send", { to: "x" }],
      ["slow", { to: "y" }],
    ],
    "Sorry.",
  ],
  ["x", "y"],
  async ({ agent, sender }) => {
    const failing = sender({
      also: () => Promise.reject(new Error("No such user.")),
      errorFunction: (_, error) => `${error}`,
    });
    const slow = sender({ name: "slow", timeoutMs: 200, also: () => new Promise(() => {}) });
    const settings = { send: { effect: "READ_ONLY" }, slow: { effect: "READ_ONLY" } };
    return (await run(agent("Support", { tools: [failing, slow], settings }), "Go.")).newItems.map(({ output }) =>
      output?.replace(/^\w*Error/, ""),
    );
  },
);

pattern(
  "a model that mends its broken arguments",
  [
    [
      ["send", '{"to":"an'],
      ["send", "null"],
    ],
    send("ann"),
    "Done.",
  ],
  ["ann"],
  async ({ agent }) => {
    const { finalOutput, newItems } = await run(agent("Support"), "Go.");
    return [finalOutput, newItems.map(({ output }) => output)];
  },
);

pattern("a model given by name", [send("ann"), "Done."], ["ann"], async ({ agent, baseURL }) => {
  setDefaultModelProvider(new OpenAIProvider({ baseURL, apiKey: "unused" }));
  return (await run(agent("Support", { model: "gpt-5.1" }), "Go.")).finalOutput;
});
