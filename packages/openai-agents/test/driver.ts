import { guard, tool } from "@onceward/openai-agents";
import { Agent, RunState, run } from "@openai/agents";
import { mockModel } from "./mock-model.ts";

export { callContext, recoveryTools } from "@onceward/openai-agents";

export function nativeTools(tools) {
  return tools.map(({ name, schema, needsApproval, execute }) =>
    tool({
      name,
      description: name,
      parameters: schema,
      needsApproval,
      execute: (args, _context, { toolCall, signal }) => execute(args, { id: toolCall?.callId, signal }),
    }),
  );
}

export async function converse({ job, tools, options, trajectory, instructions, think }) {
  const plain = { model: mockModel(think), tools: nativeTools(tools) };
  const agent = new Agent({
    name: "Support",
    instructions,
    ...(trajectory ? guard(trajectory, { ...plain, ...options }) : plain),
  });

  let input = [...(job.state?.history ?? []), { role: "user", content: job.say }];
  if (job.state?.paused) {
    input = await RunState.fromString(agent, job.state.paused);
    for (const item of input.getInterruptions()) {
      if (job.approve?.includes(item.rawItem.callId)) input.approve(item);
      if (job.reject?.includes(item.rawItem.callId)) input.reject(item);
    }
  }

  const result = await run(agent, input, { stream: job.stream });
  const text = job.stream ? (await Array.fromAsync(result.toTextStream())).join("") : undefined;
  await result.completed;
  const paused = result.interruptions.map(({ rawItem }) => rawItem.callId);
  if (paused.length > 0) return { paused, state: { paused: result.state.toString() } };
  return { text: text ?? result.finalOutput, state: { history: result.history } };
}
