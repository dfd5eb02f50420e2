// Checked by tsc, and never run.
import type { Trajectory } from "@onceward/core";
import { createAgent, tool, toolRetryMiddleware } from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { guard } from "../src/index.ts";

declare const trajectory: Trajectory;
const model = "openai:gpt-5";
const refund = tool(({ order }) => order, { name: "refund", schema: z.object({ order: z.string() }) });

const guarded = guard(trajectory, { model, tools: [refund], settings: { refund: { key: ({ order }) => order } } });
expectTypeOf(guarded.tools[0]).toEqualTypeOf(refund);
const agent = createAgent({
  ...guarded,
  middleware: [toolRetryMiddleware(), ...guarded.middleware],
  responseFormat: z.object({ done: z.boolean() }),
});
expectTypeOf((await agent.invoke({ messages: "" })).structuredResponse).toEqualTypeOf<{ done: boolean }>();

// @ts-expect-error: there is no such tool.
guard(trajectory, { model, tools: [refund], settings: { refnud: {} } });
// @ts-expect-error: there is no such argument.
guard(trajectory, { model, tools: [refund], settings: { refund: { key: ({ id }) => id } } });
