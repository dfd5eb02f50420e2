import { guard } from "@onceward/ai-sdk";
import { generateText, isStepCount, streamText, tool } from "ai";
import { mockModel } from "./mock-model.ts";

export { callContext, recoveryTools } from "@onceward/ai-sdk";

export function nativeTools(tools) {
  const native = ({ schema, needsApproval, execute }) =>
    tool({
      inputSchema: schema,
      needsApproval,
      execute: (args, { toolCallId, abortSignal }) => execute(args, { id: toolCallId, signal: abortSignal }),
    });
  return Object.fromEntries(tools.map((each) => [each.name, native(each)]));
}

export async function converse({ job, tools, options, trajectory, instructions, think }) {
  const plain = { model: mockModel(think), tools: nativeTools(tools) };
  const messages = [...(job.state ?? [])];
  const answered = job.approve ?? job.reject;
  if (answered) {
    const content = messages
      .flatMap((message) => message.content)
      .filter(({ type, toolCallId }) => type === "tool-approval-request" && answered.includes(toolCallId))
      .map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved: !job.reject }));
    messages.push({ role: "tool", content });
  } else messages.push({ role: "user", content: job.say });

  const call = {
    ...(trajectory ? guard(trajectory, { ...plain, ...options }) : plain),
    instructions,
    messages,
    stopWhen: isStepCount(9),
  };
  const result = job.stream ? streamText({ ...call, onError() {} }) : await generateText(call);
  for await (const part of result.stream ?? []) if (part.type === "error") throw part.error;

  const paused = (await result.content)
    .filter(({ type }) => type === "tool-approval-request")
    .map(({ toolCall }) => toolCall.toolCallId);
  const state = [...messages, ...(await result.responseMessages)];
  return paused.length > 0 ? { paused, state } : { text: await result.text, state };
}
