import { generateKeyPairSync } from "node:crypto";
import { guard } from "@onceward/ai-sdk";
import {
  createRuntime,
  ed25519Authenticator,
  inspect,
  inspectCall,
  memoryStore,
  openTrajectory,
  policy,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { inOrder, startProvider } from "@onceward-dev/agent-scenarios/differential";
import { generateText, isStepCount, streamText, tool } from "ai";
import { z } from "zod";
import { modelAt } from "./differential-driver.ts";

export const PAY = [["pay", { cents: 500 }, "call_1"]];
const keys = generateKeyPairSync("ed25519");

/** A run whose model gives `replies` in order through the OpenAI provider. Each `ask` is a new runtime, as after a restart. */
export async function newJob(
  replies,
  { stream = false, rule = () => "allow", store = memoryStore(), api = "chat" } = {},
) {
  const { baseURL, requests } = await startProvider(inOrder(replies));
  const authenticator = ed25519Authenticator({ lead: keys.publicKey });
  const newRun = () =>
    openTrajectory(createRuntime({ store, authenticator, settleMs: 0, policy: policy("shop", "1.0.0", rule) }), "job");
  const paid = [];
  const pay = tool({
    inputSchema: z.object({ cents: z.number().max(10_000) }),
    execute: ({ cents }) => `payment ${paid.push(cents)}`,
  });

  async function ask(options = {}, call = {}) {
    const guarded = guard(newRun(), { model: modelAt(baseURL, "front", api), tools: { pay }, ...options });
    const whole = { ...guarded, messages: [{ role: "user", content: "Pay." }], stopWhen: isStepCount(9), ...call };
    const result = stream ? streamText({ ...whole, onError() {} }) : await generateText(whole);
    for await (const part of result.stream ?? []) if (part.type === "error") throw part.error;
    const [text, content, said, finalStep] = await Promise.all([
      result.text,
      result.content,
      result.responseMessages,
      result.finalStep,
    ]);
    const answers = content
      .filter(({ type }) => type === "tool-approval-request")
      .map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved: true }));
    return {
      text,
      finalStep,
      output: call.output && (await result.output),
      outputs: content.filter(({ type }) => type === "tool-result").map(({ output }) => output),
      messages: [...whole.messages, ...said],
      approved: [...whole.messages, ...said, { role: "tool", content: answers }],
    };
  }

  return {
    ask,
    pay,
    paid,
    requests,
    newRun,
    model: modelAt(baseURL, "front", api),
    heard: () => JSON.stringify(requests.at(-1)),
    statuses: async () => (await inspect(newRun())).receipts.map(({ status }) => status),
    async sign(args) {
      const { request } = await inspectCall(newRun(), "call_1");
      const signature = { decision: "approve", actor: "lead", privateKey: keys.privateKey, args };
      await submitApproval(newRun(), signApproval(request, signature));
    },
  };
}
