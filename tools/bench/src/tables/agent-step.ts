import { guard } from "@onceward/ai-sdk";
import { allowAll, createRuntime, memoryStore, openTrajectory } from "@onceward/core";
import { generateText, isStepCount, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { z } from "zod";
import { markdownTable } from "./markdown.ts";

const STEPS = 100;

/** The requests to the store that one step of a guarded AI SDK agent makes, counted at the journal's port. */
export async function agentStepTable(): Promise<string> {
  const rows: string[][] = [];
  for (const writes of [1, 8]) {
    const { reads, appends } = await requestsOf(writes);
    const work = writes === 1 ? "One write" : `${writes} parallel writes`;
    rows.push([work, ...[reads, appends, reads + appends].map((count) => (count / STEPS).toFixed(2))]);
  }
  return markdownTable(["An AI SDK step with", "Reads", "Appends", "Requests"], rows);
}

async function requestsOf(writes: number) {
  const store = memoryStore();
  const counts = { reads: 0, appends: 0 };
  const journal: typeof store.journal = {
    list: (query) => store.journal.list(query),
    prune: (...request) => store.journal.prune(...request),
    read(...request) {
      counts.reads++;
      return store.journal.read(...request);
    },
    append(...request) {
      counts.appends++;
      return store.journal.append(...request);
    },
  };

  let orders = 0;
  const nextCall = () =>
    ({ type: "tool-call", toolCallId: `call_${++orders}`, toolName: "refund", input: `{"order":${orders}}` }) as const;
  const model = new MockLanguageModelV4({
    doGenerate: async () => ({
      content: Array.from({ length: writes }, nextCall),
      finishReason: { unified: "tool-calls", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    }),
  });
  const tools = { refund: tool({ inputSchema: z.object({ order: z.number() }), execute: () => "refunded" }) };
  const run = openTrajectory(createRuntime({ store: { ...store, journal }, policy: allowAll }), "agent");
  await generateText({ ...guard(run, { model, tools }), prompt: "Refund every order.", stopWhen: isStepCount(STEPS) });
  return counts;
}
