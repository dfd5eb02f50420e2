// Checked by tsc, and never run.
import type { Trajectory } from "@onceward/core";
import { Agent, type RunContext, webSearchTool } from "@openai/agents";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { guard, tool } from "../src/index.ts";

declare const trajectory: Trajectory;
const model = "gpt-5";
const refund = tool({
  name: "refund",
  description: "",
  parameters: z.object({ order: z.string() }),
  execute: ({ order }, context?: RunContext<{ user: string }>) => `${order} ${context?.context.user}`,
});

const guarded = guard(trajectory, { model, tools: [refund], settings: { refund: { key: ({ order }) => order } } });
expectTypeOf(guarded.tools).toEqualTypeOf<(typeof refund)[]>();
new Agent<{ user: string }>({ name: "Support", ...guarded });
guard(trajectory, {
  model,
  tools: [refund, webSearchTool()],
  unguarded: ["web_search"],
  settings: { refund: { key: ({ order }) => order } },
});

// @ts-expect-error: there is no such tool.
guard(trajectory, { model, tools: [refund], settings: { refnud: {} } });
// @ts-expect-error: there is no such argument.
guard(trajectory, { model, tools: [refund], settings: { refund: { key: ({ id }) => id } } });
