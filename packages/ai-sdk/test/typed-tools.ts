// Checked by tsc, and never run.
import type { Trajectory } from "@onceward/core";
import { generateText, streamText, ToolLoopAgent, tool } from "ai";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { guard, streamChat } from "../src/index.ts";

declare const trajectory: Trajectory;
const model = "openai/gpt-5";
const tools = { refund: tool({ inputSchema: z.object({ order: z.string() }), execute: async () => ({ cents: 1 }) }) };

const guarded = guard(trajectory, { model, tools, settings: { refund: { key: ({ order }) => order } } });
expectTypeOf(guarded.tools).toEqualTypeOf(tools);
const { staticToolResults } = await generateText({ ...guarded, prompt: "" });
expectTypeOf(staticToolResults[0]?.output).toEqualTypeOf<{ cents: number } | undefined>();
streamText({ ...guarded, prompt: "" });
new ToolLoopAgent(guarded);

const undo = { execute: ({ args, result }: { args: { order: string }; result: { cents: number } }) => [args, result] };
guard(trajectory, {
  model,
  tools,
  settings: { refund: { undo } },
  toolApproval: { refund: ({ order }) => (order ? "approved" : "denied") },
});

const agent = new ToolLoopAgent({
  callOptionsSchema: z.object({ ticket: z.string() }),
  ...guard(({ ticket }: { ticket: string }) => ({ trajectory, scope: ticket }), { model, tools }),
});
expectTypeOf(agent.tools).toEqualTypeOf(tools);
agent.generate({ prompt: "", options: { ticket: "a" } });
streamChat(trajectory, { request: { messages: [] }, model, tools }, (call) => streamText(call));

// @ts-expect-error: there is no such tool.
guard(trajectory, { model, tools, settings: { refnud: {} } });
// @ts-expect-error: there is no such argument.
guard(trajectory, { model, tools, settings: { refund: { key: ({ id }) => id } } });
