import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { guard } from "@onceward/langchain";
import { createAgent, tool, toolRetryMiddleware } from "langchain";
import { mockModel } from "./mock-model.ts";

export { callContext, recoveryTools } from "@onceward/langchain";

export function nativeTools(tools) {
  return tools.map(({ name, schema, needsApproval, execute }) =>
    tool(
      (args, { toolCallId, signal }) => {
        if (needsApproval) interrupt({ status: "awaiting-approval", toolCallId });
        return execute(args, { id: toolCallId, signal });
      },
      { name, schema },
    ),
  );
}

/** A checkpointer that can be carried to another process, and that leaves its latest checkpoint in a file. */
class PortableSaver extends MemorySaver {
  constructor(file, state) {
    super();
    this.file = file;
    if (state) Object.assign(this, deserialize(Buffer.from(state, "base64")));
  }

  get state() {
    return serialize({ storage: this.storage, writes: this.writes }).toString("base64");
  }

  async put(...checkpoint) {
    const config = await super.put(...checkpoint);
    writeFileSync(this.file, this.state);
    return config;
  }
}

export async function converse({ job, tools, options, trajectory, instructions, think }) {
  const plain = { model: mockModel(think), tools: nativeTools(tools), middleware: [] };
  const guarded = trajectory ? guard(trajectory, { model: plain.model, tools: plain.tools, ...options }) : plain;
  const middleware = [...guarded.middleware];
  if (job.retry) middleware[job.retry === "before" ? "unshift" : "push"](toolRetryMiddleware({ initialDelayMs: 0 }));
  const file = join(job.folder, "checkpoint");
  const saver = new PortableSaver(file, job.fromCheckpoint ? readFileSync(file, "utf8") : job.state);
  const agent = createAgent({
    ...guarded,
    middleware,
    systemPrompt: instructions,
    checkpointer: job.noCheckpointer ? undefined : saver,
  });

  const config = { configurable: { thread_id: "thread" }, durability: "sync" };
  let input = job.fromCheckpoint ? null : { messages: [{ role: "user", content: job.say }] };
  if (job.approve) {
    const pending = (await agent.graph.getState(config)).tasks.flatMap(({ interrupts }) => interrupts);
    input = new Command({ resume: Object.fromEntries(pending.map(({ id }) => [id, "approved"])) });
  }

  const { outcomes, text } = await (job.stream ? streamed : invoked)(agent, input, config);
  const outcome = outcomes.find(({ status }) => status !== "awaiting-approval");
  if (outcome) return { halted: outcome.status, outcome, state: saver.state };
  return {
    ...(outcomes.length > 0 ? { paused: outcomes.map(({ toolCallId }) => toolCallId) } : { text }),
    state: saver.state,
  };
}

async function invoked(agent, input, config) {
  const { messages, __interrupt__ = [] } = await agent.invoke(input, config);
  return { outcomes: __interrupt__.map(({ value }) => value), text: messages.at(-1).text };
}

async function streamed(agent, input, config) {
  const seen = { outcomes: [], text: "" };
  for await (const [mode, chunk] of await agent.stream(input, { ...config, streamMode: ["messages", "updates"] })) {
    if (mode === "updates") seen.outcomes.push(...(chunk.__interrupt__ ?? []).map(({ value }) => value));
    else if (chunk[0].type === "ai") seen.text = chunk[0].text;
  }
  return seen;
}
