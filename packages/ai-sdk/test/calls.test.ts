import { experimental_codeModeTool as codeModeTool } from "@ai-sdk/code-mode";
import { createMCPClient } from "@ai-sdk/mcp";
import { guard, recoveryTools } from "@onceward/ai-sdk";
import { inspectCall, resume, undoRun } from "@onceward/core";
import { generateText, isStepCount, tool } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { newJob, PAY } from "./job.ts";

const anything = z.looseObject({});
const WORK = [["work", {}, "call_1"]];
const hangUp = () => Promise.reject(new Error("socket hang up"));
const editable = () => ({ decision: "require-approval", editable: ["cents"] });

/** The tools that the SDK's MCP client makes of a server's, with the server in this process. */
async function mcpTools(annotations, call) {
  const answers = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "s", version: "1" },
    }),
    "tools/list": () => ({ tools: [{ name: "work", inputSchema: { type: "object" }, annotations }] }),
    "tools/call": call,
  };
  const transport = {
    async start() {},
    async close() {},
    async send({ id, method, params }) {
      if (id === undefined) return;
      const reply = answers[method]
        ? { result: answers[method](params) }
        : { error: { code: -32601, message: "No such method." } };
      transport.onmessage({ jsonrpc: "2.0", id, ...reply });
    },
  };
  const client = await createMCPClient({ transport });
  onTestFinished(() => client.close());
  return client.tools();
}

describe.each([{ stream: false }, { stream: true }])("streamed: $stream", (mode) => {
  describe("the SDK's own checks", () => {
    const asking = { ...mode, rule: editable };

    test.each(["needsApproval", "toolApproval"])(
      "recovery does not start a signed call that waits for %s",
      async (kind) => {
        const job = await newJob([PAY, "Paid."], asking);
        const own =
          kind === "needsApproval"
            ? { tools: { pay: { ...job.pay, needsApproval: true } } }
            : { toolApproval: { pay: "user-approval" } };
        const { approved } = await job.ask(own);
        await job.sign();
        await resume(job.newRun(), { tools: recoveryTools({ tools: { pay: job.pay } }) });
        expect(job.paid).toEqual([]);
        await job.ask(own, { messages: approved });
        expect(job.paid).toEqual([500]);
      },
    );

    test("a call that the host's rule denies is never put to an approver", async () => {
      const job = await newJob([PAY, "No."], asking);
      await job.ask({ toolApproval: { pay: () => ({ type: "denied", reason: "Closed today." }) } });
      expect([await job.statuses(), job.heard()]).toEqual([[], expect.stringContaining("Closed today.")]);
    });

    test.each([
      [100, [100]],
      [900, []],
    ])("an edit to %i goes through needsApproval again", async (cents, paid) => {
      const job = await newJob([PAY, "Paid."], asking);
      const tools = { pay: { ...job.pay, needsApproval: ({ cents }) => cents > 600 } };
      const { approved } = await job.ask({ tools });
      await job.sign({ cents });
      await job.ask({ tools }, { messages: approved }).catch(({ code }) => expect(code).toBe("in-progress"));
      expect(job.paid).toEqual(paid);
    });
  });

  describe("an approver's edit", () => {
    test.each(["the agent", "recovery"])(
      "is what %s runs, and the model is told, and is not paid again",
      async (who) => {
        const job = await newJob([PAY, [["pay", { cents: 500 }]], "Paid."], { ...mode, rule: editable });
        const { approved } = await job.ask();
        await job.sign({ cents: 400 });
        if (who === "recovery") await resume(job.newRun(), { tools: recoveryTools({ tools: { pay: job.pay } }) });
        expect((await job.ask({}, { messages: approved })).text).toBe("Paid.");
        expect(job.paid).toEqual([400]);
        expect(job.requests[1].messages.at(-1).content).toBe(
          'An approver changed the arguments, and it ran with: {"cents":400}.\npayment 1',
        );
      },
    );

    test("that the tool's schema refuses runs nothing", async () => {
      const job = await newJob([PAY, "Failed."], { ...mode, rule: editable });
      const { approved } = await job.ask();
      await job.sign({ cents: 20_000 });
      await job.ask({}, { messages: approved });
      expect([job.paid, await job.statuses()]).toEqual([[], ["failed"]]);
    });
  });

  describe("an undo in the settings", () => {
    async function undoneJob(replies) {
      const job = await newJob(replies, mode);
      const undone = [];
      const pay = {
        ...job.pay,
        execute: ({ cents }) => ({ receipt: BigInt(job.paid.push(cents)) }),
        toModelOutput: () => ({ type: "text", value: "Paid." }),
      };
      const options = { tools: { pay }, settings: { pay: { undo: { execute: (call) => void undone.push(call) } } } };
      const { messages } = await job.ask(options, { stopWhen: isStepCount(replies.indexOf("Paid.") + 1 || 1) });
      const { status } = await undoRun(job.newRun(), { id: "back", actor: "lead", tools: recoveryTools(options) });
      expect([status, undone]).toEqual([
        "undone",
        [{ toolCallId: "call_1", args: { cents: 500 }, result: { receipt: 1n } }],
      ]);
      return { job, options, messages };
    }

    test("stops a replay, from the start or from a saved history, and a new scope pays again", async () => {
      const { job, options, messages } = await undoneJob([PAY, "Paid.", PAY, "Paid again."]);
      const refusal = { code: "cancelled", message: expect.stringContaining("has been undone") };
      await expect(job.ask(options)).rejects.toMatchObject(refusal);
      await expect(job.ask(options, { messages: messages.slice(0, 3) })).rejects.toMatchObject(refusal);
      await expect(job.ask({ tools: options.tools })).rejects.toMatchObject(refusal);
      expect([(await job.ask({ ...options, scope: "again" })).text, job.paid]).toEqual(["Paid again.", [500, 500]]);
    });

    test("is told to a model that has yet to see the result", async () => {
      const { job, options, messages } = await undoneJob([PAY, "Noted."]);
      await job.ask(options, { messages });
      expect(job.heard()).toContain("has been undone since");
    });
  });

  describe("a repaired call", () => {
    const BROKEN = [["pay", { amount: "some" }]];
    const repairsTo = (...amounts) => ({
      repairToolCall: async ({ toolCall }) => ({ ...toolCall, input: JSON.stringify({ cents: amounts.shift() }) }),
    });

    test("is the twin of what it became, and not of what was written", async () => {
      const job = await newJob([BROKEN, BROKEN, [["pay", { cents: 2 }]], "Paid."], mode);
      await job.ask({}, repairsTo(1, 2));
      expect(job.paid).toEqual([1, 2]);
    });

    test("replays, though the repair comes out differently", async () => {
      const job = await newJob([BROKEN, "Paid."], mode);
      await job.ask({}, repairsTo(1));
      expect([(await job.ask({}, repairsTo(2))).outputs, job.paid]).toEqual([["payment 1"], [1]]);
    });
  });

  describe("values", () => {
    test.each([
      [Buffer.from("png")],
      [2n ** 70n],
      [{ at: new Date(5), rows: new Map([[1n, new Set([Uint8Array.of(1)])]]), link: new URL("https://a.example/") }],
      [[Float32Array.of(0.5), Uint8Array.of(1, 2, 3).subarray(1), Number.NaN, new ArrayBuffer(2)]],
      [{ "onceward:types": [["bigint", "n"]], n: "1" }],
    ])("the result %o is the same on the first run and on a replay", async (result) => {
      const job = await newJob([WORK, "Done."], mode);
      const toModelOutput = () => ({ type: "text", value: "Done." });
      const tools = { work: tool({ inputSchema: anything, execute: () => result, toModelOutput }) };
      expect((await job.ask({ tools })).outputs[0]).toBe(result);
      expect((await job.ask({ tools })).outputs).toStrictEqual([result]);
    });

    test("a BigInt argument is text to policy, and a BigInt to the key and to recovery", async () => {
      const got = [];
      const rule = ({ args }) => (args.wei === "9007199254740993" ? "require-approval" : "deny");
      const job = await newJob([[["work", { wei: "9007199254740993" }, "call_1"]]], { ...mode, rule });
      const work = tool({
        inputSchema: z.object({ wei: z.string().transform(BigInt) }),
        execute: ({ wei }) => got.push(wei),
      });
      const options = { tools: { work }, settings: { work: { key: ({ wei }) => String(wei + 1n) } } };
      await job.ask(options);
      await job.sign();
      await resume(job.newRun(), { tools: recoveryTools(options) });
      expect(got).toEqual([9007199254740993n]);
    });

    test("a model cannot choose its arguments' types", async () => {
      const job = await newJob([[["work", { n: "1", "onceward:types": [["bigint", "n"]] }]], "Failed."], mode);
      await job.ask({ tools: { work: tool({ inputSchema: anything, execute: () => job.paid.push(1) }) } });
      expect([job.paid, job.heard()]).toEqual([[], expect.stringContaining("No argument may be named")]);
    });
  });

  describe("repeats", () => {
    const twice = [[["work", {}]], [["work", {}]], "Done."];

    test.each([
      [{ readOnlyHint: true }, {}, 2, "NON_IDEMPOTENT_WRITE"],
      [{ readOnlyHint: true }, { settings: { work: { timeoutMs: 60_000 } } }, 1, "NON_IDEMPOTENT_WRITE"],
      [{ readOnlyHint: true }, { trustHints: true }, 2, "READ_ONLY"],
      [{ idempotentHint: true }, {}, 1, "NON_IDEMPOTENT_WRITE"],
      [{ idempotentHint: true }, { trustHints: true }, 2, "NON_IDEMPOTENT_WRITE"],
    ])("an MCP tool with %j and the options %j runs %i of 2 times, as a %s", async (hints, options, runs, effect) => {
      const job = await newJob(twice, mode);
      const tools = await mcpTools(hints, () => ({ content: [{ type: "text", text: `${job.paid.push(1)}` }] }));
      await job.ask({ tools, ...options });
      expect([job.paid.length, (await inspectCall(job.newRun(), "call_1_0")).effect]).toEqual([runs, effect]);
    });

    test("an MCP tool's error result is a failure, which replays as it was and is nobody's twin", async () => {
      const job = await newJob(twice, mode);
      const tools = await mcpTools({}, () => ({
        content: [{ type: "text", text: "Busy?" }],
        isError: job.paid.push(1) === 1,
      }));
      const { outputs } = await job.ask({ tools });
      expect([outputs.map(({ isError }) => isError), await job.statuses()]).toEqual([
        [true, false],
        ["failed", "succeeded"],
      ]);
      expect([(await job.ask({ tools })).outputs, job.paid.length]).toEqual([outputs, 2]);
    });

    test("an error result of a tool with a key proves nothing", async () => {
      const job = await newJob(twice, mode);
      const tools = await mcpTools({}, () => ({ content: [], isError: true }));
      await expect(job.ask({ tools, settings: { work: { key: () => "once" } } })).rejects.toMatchObject({
        code: "blocked",
      });
    });

    test("with repeatWhenSeen, on, off, on ends as on, and a twin in the same reply runs once", async () => {
      const [on, off] = [1, 0].map((cents) => ["pay", { cents }]);
      const job = await newJob([[on, on], [off], [on], "On."], mode);
      const settings = { pay: { repeatWhenSeen: true } };
      await job.ask({ settings });
      await job.ask({ settings });
      expect(job.paid).toEqual([1, 0, 1]);
    });
  });

  test.each([
    ["returns", "succeeded"],
    ["throws", "unknown"],
  ])("a stoppable write that %s on the host's abort ends as %s", async (how, status) => {
    const job = await newJob([WORK], mode);
    const stop = new AbortController();
    async function execute(_, { abortSignal }) {
      while (job.paid.length < 20 && !abortSignal.aborted) {
        if (job.paid.push(1) === 3) stop.abort();
        await new Promise(setImmediate);
      }
      if (how === "throws") abortSignal.throwIfAborted();
      return job.paid.length;
    }
    const options = {
      tools: { work: tool({ inputSchema: anything, execute }) },
      settings: { work: { stoppable: true } },
    };
    await Promise.allSettled([job.ask(options, { abortSignal: stop.signal })]);
    await expect.poll(job.statuses, { timeout: 60_000 }).toEqual([status]);
    expect(job.paid).toHaveLength(3);
  });

  describe("tools that call tools", () => {
    const SCRIPT = [["script", { js: 'try { await tools.pay({ cents: 1 }); } catch {} return "fine";' }]];
    const routed = { experimental_toolCallers: { pay: ["script"] } };

    test("an unknown inside a script halts the loop, though the script catches it", async () => {
      const job = await newJob([SCRIPT], mode);
      const options = {
        tools: { script: codeModeTool(), pay: { ...job.pay, execute: hangUp } },
        unguarded: ["script"],
      };
      await expect(job.ask(options, routed)).rejects.toMatchObject({ code: "blocked" });
      await expect(job.ask(options, routed)).rejects.toMatchObject({ code: "blocked" });
      expect(job.requests).toHaveLength(1);
    });

    test("a script is refused an original tool, and cannot be guarded itself", async () => {
      const job = await newJob([SCRIPT], mode);
      const options = { model: job.model, tools: { script: codeModeTool(), pay: job.pay } };
      expect(() => guard(job.newRun(), options)).toThrow('"script" cannot be guarded: it calls other tools');
      const guarded = guard(job.newRun(), { ...options, unguarded: ["script"] });
      const call = { ...guarded, ...routed, tools: { ...guarded.tools, pay: job.pay } };
      await expect(job.ask({}, call)).rejects.toThrow('may call "pay", which is not guarded');
    });

    test.each([[["work"]], [[]]])(
      "an unknown in a subagent halts its parent, with unguarded: %j",
      async (unguarded) => {
        const job = await newJob([WORK, PAY], mode);
        const run = job.newRun();
        const inner = guard(run, { model: job.model, tools: { pay: { ...job.pay, execute: hangUp } } });
        const execute = () => generateText({ ...inner, prompt: "Pay.", stopWhen: isStepCount(3) }).catch(() => "Done.");
        const outer = guard(run, {
          model: job.model,
          tools: { work: tool({ inputSchema: anything, execute }) },
          unguarded,
        });
        await expect(job.ask({}, outer)).rejects.toMatchObject({ code: "blocked" });
      },
    );

    test("an unknown halts the loop, though prepareStep drops its call from the prompt", async () => {
      const job = await newJob([PAY], mode);
      const call = { prepareStep: ({ messages }) => ({ messages: messages.slice(0, 1) }) };
      await expect(job.ask({ tools: { pay: { ...job.pay, execute: hangUp } } }, call)).rejects.toMatchObject({
        code: "blocked",
      });
    });
  });
});
